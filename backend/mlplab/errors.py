"""Failures whose message is written for the user."""


class PlainError(Exception):
    """Says what went wrong and the way out. It is shown as it is, with no traceback."""


class BadInputError(PlainError):
    """What the user sent cannot be used."""


class NotFoundError(PlainError):
    """The thing asked for does not exist."""


class WrongStateError(PlainError):
    """The request is sound, but cannot be met as things stand."""


class BusyError(PlainError):
    """The same request may succeed later."""
