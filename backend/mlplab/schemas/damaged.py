"""What stands in a list for a run, sweep or table that can no longer be read."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from mlplab.errors import WrongStateError
from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer

Item = TypeVar("Item")


class Damaged(Answer, WithMessages):
    """It can only be deleted."""

    id: str
    name: str | None = None
    status: Literal["damaged"] = "damaged"
    error: Message


def readable(items: Iterable[Item | Damaged]) -> list[Item]:
    return [item for item in items if not isinstance(item, Damaged)]


def require_readable(item: Item | Damaged) -> Item:
    if isinstance(item, Damaged):
        raise WrongStateError(item.error)
    return item
