"""How much each member may train and store. What one of them does never shuts out another."""

from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager, nullcontext

from mlplab.errors import BadInputError, BusyError, DiskError
from mlplab.messages import Message
from mlplab.schemas.run import Run
from mlplab.spec import limits
from mlplab.store.database import Store
from mlplab.workers.fair_queue import FairQueue

RUNS_PER_WORKER = 8
DRAFTS_PER_USER = 8
_LARGE_ANSWERS_PER_MEMBER = 2
_SWEPT_RUNS_PER_WORKER = 2
_SWEPT_RUNS_OF_A_MEMBER = limits.SWEEP_GROUPS
"""The largest map of one seed. Each takes memory until it ends, and a class has many members."""
_SWEPT_RUNS_OF_THE_OWNER = limits.SWEEP_RUNS + 800
_ROOM_KEPT_FROM_SWEEPS = 200


class Admission:
    def __init__(self, store: Store, workers: int, quota_megabytes: int) -> None:
        self._store = store
        self._quota_megabytes = quota_megabytes
        self._runs = FairQueue(RUNS_PER_WORKER * workers, guaranteed=1)
        self._drafts = FairQueue(0, guaranteed=DRAFTS_PER_USER)
        self._swept = FairQueue(_SWEPT_RUNS_PER_WORKER * workers, guaranteed=1)
        self._answers = FairQueue(0, guaranteed=_LARGE_ANSWERS_PER_MEMBER)

    def to_answer(self, owner: str) -> AbstractAsyncContextManager[None]:
        """A prediction or an export may wait on the disk until it has been read."""
        return self._answers.enter(owner) if owner else nullcontext()

    def to_train(self, run: Run) -> AbstractAsyncContextManager[None]:
        """Only so many train at once, which bounds their memory. Edits wait behind no others."""
        if run.sweep:
            return self._swept.enter(run.owner or run.sweep)
        return (self._drafts if run.draft else self._runs).enter(run.user)

    def require_room(self, owner: str, unended: Iterable[Run], swept: int = 0) -> None:
        """For one more run, or for so many of a sweep."""
        self.require_disk(owner)
        most = _SWEPT_RUNS_OF_A_MEMBER if owner else _SWEPT_RUNS_OF_THE_OWNER
        if swept > most:
            raise BadInputError(Message("sweep-too-large-for-a-member", runs=swept, most=most))
        count = sum(run.owner == owner for run in unended)
        if count + (swept or 1) > most + (0 if swept else _ROOM_KEPT_FROM_SWEEPS):
            raise BusyError(Message("too-many-unended-runs", count=count))

    def require_disk(self, owner: str, more: int = 0) -> None:
        """The server's owner has no quota."""
        if owner and self._store.bytes_of(owner) + more > self._quota_megabytes * 1024**2:
            raise DiskError(Message("quota-reached", megabytes=self._quota_megabytes))
