"""How a client finds the server of a home, and keeps one that was started for it alive."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

LOCK = "lock"
FILE = "server.json"
LEASES = "leases"
"""A folder with a lock for each client. The system drops it when the client ends, however."""


class Address(BaseModel):
    url: str
    token: str | None
    is_on_demand: bool
    """Then the server ends once no lease is held."""

    @property
    def link(self) -> str:
        return f"{self.url}/?{urlencode({'token': self.token})}" if self.token else f"{self.url}/"


def read(home: Path) -> Address | None:
    with suppress(FileNotFoundError, ValidationError):
        return Address.model_validate_json((home / FILE).read_bytes())
    return None


def withdraw(home: Path) -> None:
    (home / FILE).unlink(missing_ok=True)


def gate(home: Path) -> FileLock:
    """Held while a client comes or a server decides to go, so that the two never cross."""
    return FileLock(home / "gate")


def is_held(lock: Path) -> bool:
    with suppress(Timeout), FileLock(lock, blocking=False):
        return False
    return True


def has_leases(home: Path) -> bool:
    """Under the gate."""
    for lease in (home / LEASES).iterdir():
        if is_held(lease):
            return True
        lease.unlink(missing_ok=True)
    return False
