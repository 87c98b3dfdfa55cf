"""The tokens: the owner's, the class's, and one for each member. All follow from the owner's."""

import base64
import hmac
import secrets
from dataclasses import dataclass


@dataclass(frozen=True)
class Keys:
    owner: str

    def __post_init__(self) -> None:
        if not self.owner.strip():
            raise ValueError(self.owner)  # It would match a request that has no token.

    @property
    def of_class(self) -> str:
        return self._signature("class")

    def for_new_member(self) -> str:
        member = secrets.token_hex(8)
        return f"{member}.{self._signature(f'member {member}')}"

    def is_of_class(self, given: str) -> bool:
        return _same(given, self.of_class)

    def holder(self, given: str) -> str | None:
        """A member's id, "" for the owner, and `None` for a stranger."""
        if _same(given, self.owner):
            return ""
        member, _, signature = given.partition(".")
        return member if member and _same(signature, self._signature(f"member {member}")) else None

    def _signature(self, subject: str) -> str:
        digest = hmac.digest(self.owner.encode(), subject.encode(), "sha256")
        return base64.urlsafe_b64encode(digest[:18]).decode()


def _same(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(), known.encode())
