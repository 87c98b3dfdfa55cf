"""Tells a run that ends its worker, as by taking too much memory, from one that is unlucky."""

from mlplab.errors import PlainError
from mlplab.messages import Message

_MOST_IN_A_ROW = 3
_MOST_IN_AN_EPOCH = 10
_MOST = 25


class Crashes:
    def __init__(self) -> None:
        self.in_a_row = 0
        self._epochs: list[int] = []

    def note(self, epoch: int) -> None:
        """Raises once the run itself seems to be the cause."""
        self._epochs.append(epoch)
        self.in_a_row += 1
        in_this_epoch, in_all = self._epochs.count(epoch), len(self._epochs)
        if self.in_a_row >= _MOST_IN_A_ROW or in_this_epoch >= _MOST_IN_AN_EPOCH or in_all >= _MOST:
            raise PlainError(Message("worker-kept-ending", times=in_all))
