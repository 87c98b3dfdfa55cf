"""An existing Dask cluster, to which sweeps are sent. Only `--cluster` imports this."""

import asyncio
import secrets
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from distributed import Client, Future, Queue, Variable

from mlplab.data import image_files
from mlplab.errors import PlainError, WrongStateError
from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.spec.data import Data, ImageData, UploadData
from mlplab.spec.table_folder import (
    DESCRIPTION,
)
from mlplab.store.home import RunFiles, write_whole
from mlplab.tables import stored
from mlplab.workers import cluster_task, requests
from mlplab.workers.cluster_task import News, Parcel
from mlplab.workers.requests import Reply, Request
from mlplab.workers.sizing import gains_from_a_gpu

_SECONDS_TO_CONNECT = 10
_SECONDS_OF_WAITING = 0.3


class Cluster:
    def __init__(self, client: Client, data_dir: Path) -> None:
        self._client = client
        self._data_dir = data_dir
        self._parcels: dict[str, Future[Parcel]] = {}
        self._remotes: list[RemoteRun] = []

    @classmethod
    async def connect(cls, address: str, data_dir: Path) -> "Cluster":
        try:
            options = {"timeout": _SECONDS_TO_CONNECT, "set_as_default": False}
            return cls(await Client(address, asynchronous=True, **options), data_dir)
        except (OSError, ValueError, TypeError) as error:
            raise PlainError(
                f"--cluster {address}: no Dask scheduler answers there. {error}"
            ) from None

    async def close(self) -> None:
        for remote in self._remotes:
            remote.task.cancel()
        await self._client.close()

    def worker_for(self, run: Run) -> "RemoteRun":
        self._remotes = [each for each in self._remotes if each.runs]
        if not self._remotes:
            self._parcels.clear()  # Which lets the cluster forget the data too.
        self._remotes.append(RemoteRun(self._client, run, self._parcel(run.spec.data)))
        return self._remotes[-1]

    def _parcel(self, data: Data) -> Future[Parcel]:
        """A task's result, not scattered data, so Dask can make it anew if a worker is lost."""
        if data.name not in self._parcels:
            root, files = self._data_dir, []
            if isinstance(data, ImageData):
                files = [*image_files.raw_folder(data.name, root).glob("*-ubyte")]
            elif isinstance(data, UploadData):
                root = data.tables.root
                files = [root / data.name / name for name in (DESCRIPTION, stored.ROWS)]
            contents = {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
            with warnings.catch_warnings(action="ignore"):  # Of a large graph.
                key = f"mlplab-data-{secrets.token_hex(6)}"
                self._parcels[data.name] = self._client.submit(Parcel, key, contents, key=key)
        return self._parcels[data.name]


class RemoteRun:
    """Stands in for a worker. Its task trains unasked, and this hands the news to the job."""

    is_alive = True

    def __init__(self, client: Client, run: Run, parcel: Future[Parcel]) -> None:
        self.device: str | None = None
        """Known once a Dask worker has begun."""
        self.runs: dict[str, Run] = {}
        self._name = f"mlplab-{secrets.token_hex(6)}"
        self._is_stopped = Variable(self._name, client)
        self._points: list[Point] = []
        self._last_epoch = 0
        self._latest: News | None = None
        self._changed = asyncio.Condition()
        self.task = asyncio.create_task(self._listen(client, run, parcel))
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def ask(self, request: Request[Reply], client: str = "") -> Reply:
        reply: object = None
        match request:
            case requests.Load() | requests.Unload():
                pass
            case requests.Advance():
                reply = await self._report()
            case requests.Conclude(_, files):
                reply = await self._conclusion(files)
            case _:
                raise WrongStateError("This run is training on the cluster. Wait until it ends.")
        return cast(Reply, reply)

    def leave(self, run: Run) -> None:
        del self.runs[run.id]
        self.task.cancel()

    async def _report(self) -> requests.Report:
        await self._wait()
        news = self._latest
        outcome, fault = (news.outcome, news.fault) if news else (None, None)
        points, self._points = self._points, []
        return requests.Report(points, self._last_epoch, outcome, fault, None)

    async def _conclusion(self, files: RunFiles) -> requests.Conclusion:
        if self._latest and not self._latest.conclusion:
            await self._is_stopped.set(True)
        # If it has not begun, or is being redone after a loss, there may be no end to the wait.
        for _ in range(50):
            if not (news := self._latest):
                break
            if news.conclusion and news.epoch >= self._last_epoch:
                for path, content in zip(files, news.files, strict=False):
                    write_whole(path, content)
                return replace(news.conclusion, points=tuple(self._points))
            await self._wait()
        raise requests.WorkerSpentError

    async def _wait(self) -> None:
        if self.task.done():
            cause = "It was given up." if self.task.cancelled() else self.task.exception()
            raise PlainError(f"The cluster could not train this run. {cause}")
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_OF_WAITING), self._changed:
                await self._changed.wait()

    async def _listen(self, client: Client, run: Run, parcel: Future[Parcel]) -> None:
        inbox = await Queue(self._name, client)
        await self._is_stopped.set(False)
        on_gpu = gains_from_a_gpu(run.spec) and await _has_gpus(client)
        arguments, resources = (
            (self._name, run.spec, parcel, on_gpu),
            {"GPU": 1} if on_gpu else None,
        )
        future = client.submit(cluster_task.train, *arguments, key=self._name, resources=resources)
        try:
            while True:
                if future.status in ("error", "cancelled"):
                    await future
                for message in await inbox.get(batch=True):
                    await self._hear(News.model_validate_json(message))
                await asyncio.sleep(_SECONDS_OF_WAITING)
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                future.release()
                inbox.close()
                self._is_stopped.delete()

    async def _hear(self, news: News) -> None:
        # A task that is redone after a loss starts again from its first epoch.
        fresh = [each for each in news.points if each["epoch"] > self._last_epoch]
        self._points += fresh
        self._last_epoch += len(fresh)
        self.device = news.device
        if not (self._latest and self._latest.conclusion):
            self._latest = news
        async with self._changed:
            self._changed.notify_all()


async def _has_gpus(client: Client) -> bool:
    assert client.scheduler
    workers = (await client.scheduler.identity(n_workers=-1))["workers"].values()
    return any(each["resources"].get("GPU") for each in workers)
