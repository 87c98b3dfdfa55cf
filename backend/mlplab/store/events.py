"""Every change to a run goes through here: first into the store, then to its readers."""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.schemas.stream import Metrics, Progress, StatusChange, StreamMessage
from mlplab.store.database import Store, missing

_POINTS_PER_MESSAGE = 5000
_STATES_KEPT_FOR_A_SLOW_READER = 100


@dataclass(eq=False)
class _Reader:
    """What a reader has yet to hear. Epochs wait in the store, so a slow one costs nothing."""

    epoch: int
    states: deque[Run]
    progress: Progress | None = None
    news: asyncio.Event = field(default_factory=asyncio.Event)
    run_is_gone: bool = False


class Records:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers: defaultdict[str, set[_Reader]] = defaultdict(set)

    def update(self, run: Run, **changes: Any) -> None:
        self.store.save(run.model_copy(update=changes))
        self.tell(run, **changes)

    def tell(self, run: Run, **changes: Any) -> None:
        """Without storing it. By itself, this is for saying that nothing can be stored."""
        for name, value in changes.items():
            setattr(run, name, value)
        for reader in self._wake(run.id):
            reader.states.append(run.model_copy())

    def add_points(self, run: Run, points: list[Point]) -> None:
        self.store.add_points(run.id, points)
        run.epoch = points[-1]["epoch"]
        for reader in self._wake(run.id):
            reader.epoch = run.epoch

    def announce(self, run: Run, progress: Progress) -> None:
        for reader in self._wake(run.id):
            reader.progress = progress

    def is_watched(self, run_id: str) -> bool:
        return run_id in self._readers

    def delete(self, run_id: str) -> None:
        self.store.delete(run_id)
        for reader in self._wake(run_id):
            reader.run_is_gone = True

    async def curve(self, run: Run, after: int = 0) -> AsyncIterator[list[Point]]:
        """In parts, since a minute of an endless run can be a million epochs."""
        last = run.epoch
        for start in range(after, last, _POINTS_PER_MESSAGE):
            if not (
                part := self.store.points(run.id, start, min(last, start + _POINTS_PER_MESSAGE))
            ):
                raise missing("runs", run.id)
            yield part
            await asyncio.sleep(0)

    async def follow(self, run: Run, after: int) -> AsyncGenerator[StreamMessage, None]:
        """Each epoch past `after` once and in order, with each state in its place among them."""
        run_id = run.id
        with self._reader(run.model_copy()) as reader:
            while True:
                reader.news.clear()
                up_to = reader.states[0].epoch if reader.states else reader.epoch
                if reader.run_is_gone:
                    self.store.get(run_id)  # Raises the usual error for a missing run.
                elif after < up_to:
                    last = min(up_to, after + _POINTS_PER_MESSAGE)
                    yield Metrics(points=self.store.points(run_id, after, last))
                    after = last
                elif reader.states:
                    run = reader.states.popleft()
                    yield StatusChange(run=run)
                    if run.has_ended:
                        return
                elif progress := reader.progress:
                    reader.progress = None
                    yield progress
                else:
                    await reader.news.wait()

    @contextmanager
    def _reader(self, run: Run) -> Iterator[_Reader]:
        run_id = run.id
        reader = _Reader(run.epoch, deque([run], maxlen=_STATES_KEPT_FOR_A_SLOW_READER))
        self._readers[run_id].add(reader)
        try:
            yield reader
        finally:
            self._readers[run_id].remove(reader)
            if not self._readers[run_id]:
                del self._readers[run_id]

    def _wake(self, run_id: str) -> set[_Reader]:
        readers = self._readers.get(run_id, set())
        for reader in readers:
            reader.news.set()
        return readers
