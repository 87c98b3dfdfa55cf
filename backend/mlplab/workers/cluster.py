"""An existing Dask cluster, to which sweeps are sent. Only `--cluster` imports this."""

import asyncio
import secrets
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from distributed import Client, Future, Queue, Variable

from mlplab.data import image_files
from mlplab.errors import PlainError, WrongStateError
from mlplab.messages import Message
from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.spec.data import Data, ImageData, UploadData
from mlplab.spec.table_folder import DESCRIPTION
from mlplab.store.files import write_whole
from mlplab.store.home import Home
from mlplab.tables import stored
from mlplab.workers import cluster_task
from mlplab.workers.cluster_task import DataFiles, News
from mlplab.workers.protocol import Conclusion, SliceResult, WorkerEndedError
from mlplab.workers.sizing import gains_from_a_gpu

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_LOOKS = 0.3


class Cluster:
    def __init__(self, client: Client, data_dir: Path) -> None:
        self.client = client
        self.listeners: set[asyncio.Task[None]] = set()
        self._data_dir = data_dir
        self._sent: dict[str, Future[DataFiles]] = {}

    @classmethod
    async def connect(cls, address: str, data_dir: Path) -> "Cluster":
        try:
            options = {"timeout": _SECONDS_TO_CONNECT, "set_as_default": False}
            return cls(await Client(address, asynchronous=True, **options), data_dir)
        except (OSError, ValueError, TypeError) as error:
            cause = f"--cluster {address}: no Dask scheduler answers there. {error}"
            raise PlainError(Message.of(cause)) from None

    async def close(self) -> None:
        for listener in self.listeners:
            listener.cancel()
        await self.client.close()

    def slot_for(self, run: Run, home: Home) -> "ClusterSlot":
        return ClusterSlot(run, self, home)

    def files_of(self, data: Data) -> Future[DataFiles]:
        """A task's result, not scattered data, so Dask can make it anew if a worker is lost."""
        if not self.listeners:
            self._sent.clear()  # Which lets the cluster forget the last sweep's data too.
        if data.name not in self._sent:
            root, files = self._data_dir, []
            if isinstance(data, ImageData):
                files = [*image_files.raw_folder(data.name, root).glob("*-ubyte")]
            elif isinstance(data, UploadData):
                root = data.tables.root
                files = [root / data.name / name for name in (DESCRIPTION, stored.ROWS)]
            contents = {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
            with warnings.catch_warnings(action="ignore"):  # Of a large graph.
                key = f"mlplab-data-{secrets.token_hex(6)}"
                self._sent[data.name] = self.client.submit(DataFiles, contents, key=key)
        return self._sent[data.name]


class ClusterSlot:
    """Does for a job what a `WorkerSlot` does. Its task trains unasked, and sends news."""

    threads = 1

    def __init__(self, run: Run, cluster: Cluster, home: Home) -> None:
        self.epochs_done = 0
        self._run = run
        self._cluster = cluster
        self._files = home.model_files(run.id)
        self._listener: asyncio.Task[None] | None = None
        self._is_stopped = False
        self._points: list[Point] = []
        self._latest: News | None = None

    @property
    def device(self) -> str | None:
        return self._latest.device if self._latest else None

    async def load(self) -> None:
        if not self._listener:
            data = self._cluster.files_of(self._run.spec.data)
            self._listener = asyncio.create_task(self._listen(data))
            self._cluster.listeners.add(self._listener)

    async def ask(self, *_: object, **__: object) -> NoReturn:
        raise WrongStateError(Message("run-is-on-the-cluster"))

    async def advance(self, until_epoch: float | None, with_scores: bool = False) -> SliceResult:
        await self._wait()
        news, points, self._points = self._latest, self._points, []
        is_over, warning = (bool(news.conclusion), news.warning) if news else (False, None)
        return SliceResult(points, self.epochs_done, is_over, warning)

    async def catch_up(self) -> bool:
        return self.epochs_done >= self._run.epoch

    async def conclude(self, with_snapshots: bool) -> Conclusion:
        self._is_stopped = True
        # If it is being redone after a loss, there may be no end to the wait.
        for _ in range(50):
            if not (news := self._latest):
                break
            if news.conclusion and news.epoch >= self.epochs_done:
                files = self._files if with_snapshots else [self._files.weights]
                for path, content in zip(files, news.files, strict=False):
                    write_whole(path, content)
                return replace(news.conclusion, points=tuple(self._points))
            await self._wait()
        raise WorkerEndedError

    async def unload(self, *, to_checkpoint: bool = False) -> None:
        if listener := self._listener:
            listener.cancel()
            self._cluster.listeners.remove(listener)
        self._listener, self._latest, self._points = None, None, []
        self.epochs_done, self._is_stopped = 0, False

    async def _wait(self) -> None:
        assert self._listener
        if (await asyncio.wait([self._listener], timeout=_SECONDS_BETWEEN_LOOKS))[0]:
            cause = "" if self._listener.cancelled() else self._listener.exception()
            if cause is not None:
                raise PlainError(Message("cluster-failed", cause=str(cause)))

    async def _listen(self, data: Future[DataFiles]) -> None:
        client, spec, name = self._cluster.client, self._run.spec, f"mlplab-{secrets.token_hex(6)}"
        inbox, is_stopped = await Queue(name, client), Variable(name, client)
        await is_stopped.set(False)
        on_gpu = gains_from_a_gpu(spec) and await _has_gpus(client)
        needs = {"GPU": 1} if on_gpu else None
        task = client.submit(
            cluster_task.train, name, spec, data, on_gpu, key=name, resources=needs
        )
        try:
            while not (self._latest and self._latest.conclusion):
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                if task.status in ("error", "cancelled"):
                    await task
                if self._is_stopped:
                    await is_stopped.set(True)
                for news in map(News.model_validate_json, await inbox.get(batch=True)):
                    # A task that is redone after a loss starts again from its first epoch.
                    fresh = [each for each in news.points if each["epoch"] > self.epochs_done]
                    self._points += fresh
                    self.epochs_done += len(fresh)
                    self._latest = news
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                task.release()
                inbox.close()
                is_stopped.delete()


async def _has_gpus(client: Client) -> bool:
    assert client.scheduler
    workers = (await client.scheduler.identity(n_workers=-1))["workers"].values()
    return any(each["resources"].get("GPU") for each in workers)
