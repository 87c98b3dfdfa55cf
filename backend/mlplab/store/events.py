"""Every change to a run goes through here: first into the store, then to its readers."""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.schemas.stream import Metrics, Progress, StatusChange, StreamMessage
from mlplab.store.curve import thinned
from mlplab.store.database import Store, missing
from mlplab.store.files import link
from mlplab.store.home import Home

_POINTS_PER_MESSAGE = 2048
_STATES_KEPT_FOR_A_SLOW_READER = 100


@dataclass(eq=False)
class _Reader:
    """What a reader has yet to hear. Epochs wait in the store, so a slow one costs nothing."""

    epoch: int
    states: deque[Run]
    progress: Progress | None = None
    news: asyncio.Event = field(default_factory=asyncio.Event)
    run_is_gone: bool = False


class Events:
    def __init__(self, store: Store, home: Home) -> None:
        self._store = store
        self._home = home
        self._readers: defaultdict[str, set[_Reader]] = defaultdict(set)

    def update(self, run: Run, **changes: Any) -> None:
        self._store.save(run.model_copy(update=changes))
        self.tell(run, **changes)

    def tell(self, run: Run, **changes: Any) -> None:
        """Without storing it. By itself, this is for saying that nothing can be stored."""
        for name, value in changes.items():
            setattr(run, name, value)
        for reader in self._wake(run.id):
            reader.states.append(run.model_copy())

    def add_points(self, run: Run, points: list[Point]) -> None:
        assert points[0]["epoch"] == run.epoch + 1, "an epoch would be missing"
        self._home.curve(run.id).write(points)
        self._reach(run, points[-1]["epoch"])

    def copy_results(self, ended: Run, run: Run) -> None:
        """Its model and its curve."""
        for source, path in zip(*map(self._home.results, (ended.id, run.id)), strict=True):
            if source.exists():
                link(source, path)
        self._reach(run, ended.epoch)

    def _reach(self, run: Run, epoch: int) -> None:
        run.epoch = epoch
        for reader in self._wake(run.id):
            reader.epoch = epoch

    def announce(self, run: Run, progress: Progress) -> None:
        for reader in self._wake(run.id):
            reader.progress = progress

    def is_watched(self, run_id: str) -> bool:
        return run_id in self._readers

    def delete(self, run_id: str) -> None:
        self._store.delete(run_id)
        for reader in self._wake(run_id):
            reader.run_is_gone = True

    def points(self, run: Run, epochs: Sequence[int]) -> list[Point]:
        try:
            return self._home.curve(run.id).read(epochs)
        except FileNotFoundError:
            raise missing("runs", run.id) from None

    def _next_points(self, run: Run, after: int, last: int, thin: bool) -> list[Point]:
        epochs = thinned(after, last) if thin else range(after + 1, last + 1)
        return self.points(run, list(islice(epochs, _POINTS_PER_MESSAGE)))

    async def curve(
        self, run: Run, after: int = 0, limit: int | None = None, thin: bool = False
    ) -> AsyncIterator[list[Point]]:
        """In parts, since a minute of an endless run can be a million epochs."""
        last = min(run.epoch, after + (limit or run.epoch))
        while points := self._next_points(run, after, last, thin):
            yield points
            after = points[-1]["epoch"]
            await asyncio.sleep(0)

    async def follow(self, run: Run, after: int, thin: bool) -> AsyncGenerator[StreamMessage, None]:
        """Each epoch past `after` once and in order, with each state in its place among them."""
        with self._reader(run.model_copy()) as reader:
            while True:
                reader.news.clear()
                up_to = reader.states[0].epoch if reader.states else reader.epoch
                if reader.run_is_gone:
                    raise missing("runs", run.id)
                if points := self._next_points(run, after, up_to, thin):
                    yield Metrics(points=points)
                    after = points[-1]["epoch"]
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
