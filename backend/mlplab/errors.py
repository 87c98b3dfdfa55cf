"""Failures whose message is written for the user."""

import logging

from mlplab.messages import Message


class PlainError(Exception):
    """Says what went wrong and the way out. It is shown as it is, with no traceback."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = Message.of(message)


class BadInputError(PlainError):
    """What the user sent cannot be used."""


class NotFoundError(PlainError):
    """The thing asked for does not exist."""


class WrongStateError(PlainError):
    """The request is sound, but cannot be met as things stand."""


class BusyError(PlainError):
    """The same request may succeed later."""


class DiskError(PlainError):
    """Something could not be written. What was stored before is unharmed."""

    @classmethod
    def from_cause(cls, cause: Exception) -> "DiskError":
        return cls(Message("disk-error", cause=str(getattr(cause, "strerror", None) or cause)))


def plain(error: Exception) -> PlainError:
    """Any other error is a fault of ours, so its traceback goes to the log."""
    if isinstance(error, PlainError):
        return error
    logging.getLogger(__name__).error("Something failed unexpectedly", exc_info=error)
    return PlainError(Message("unexpected-failure", cause=str(error)))


STATUS_CODES = {
    BadInputError: 422,
    NotFoundError: 404,
    WrongStateError: 409,
    BusyError: 429,
    DiskError: 507,
}
