"""An existing Dask cluster, to which sweeps are sent. Only `--cluster` imports this."""

import asyncio
import secrets
import warnings
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from distributed import Client, Future, Queue, Variable

from mlplab.data import image_files
from mlplab.errors import PlainError, WrongStateError
from mlplab.runtime import cluster_task, requests
from mlplab.runtime.cluster_task import News, Parcel
from mlplab.runtime.home import RunFiles, write_whole
from mlplab.runtime.requests import Reply, Request
from mlplab.runtime.run import Run
from mlplab.spec import shelf
from mlplab.spec.data import Data, ImageData, UploadData
from mlplab.spec.results import Point
from mlplab.tables import stored

_SECONDS_TO_CONNECT = 10
_SECONDS_OF_WAITING = 0.3


class Cluster:
    def __init__(self, client: Client, data_dir: Path) -> None:
        self._client = client
        self._data_dir = data_dir
        self._parcels: dict[str, Future[Parcel]] = {}
        self._stacks: dict[str, RemoteStack] = {}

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
        for stack in self._stacks.values():
            stack.task.cancel()
        await self._client.close()

    def worker_for(self, run: Run) -> "RemoteStack":
        assert run.stack
        self._stacks = {key: each for key, each in self._stacks.items() if each.runs}
        if not self._stacks:
            self._parcels.clear()  # Which lets the cluster forget the data too.
        if run.stack.id not in self._stacks:
            self._stacks[run.stack.id] = RemoteStack(self._client, run, self._parcel(run.spec.data))
        return self._stacks[run.stack.id]

    def _parcel(self, data: Data) -> Future[Parcel]:
        """A task's result, not scattered data, so Dask can make it anew if a worker is lost."""
        if data.name not in self._parcels:
            root, files = self._data_dir, []
            if isinstance(data, ImageData):
                files = [*image_files.raw_folder(data.name, root).glob("*-ubyte")]
            elif isinstance(data, UploadData):
                root = shelf.folder(data.name).parent
                files = [root / data.name / name for name in (shelf.DESCRIPTION, stored.ROWS)]
            contents = {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
            with warnings.catch_warnings(action="ignore"):  # Of a large graph.
                key = f"mlplab-data-{secrets.token_hex(6)}"
                self._parcels[data.name] = self._client.submit(Parcel, key, contents, key=key)
        return self._parcels[data.name]


class RemoteStack:
    """Stands in for a worker. Its task trains unasked, and this hands the news to each job."""

    is_alive = True

    def __init__(self, client: Client, run: Run, parcel: Future[Parcel]) -> None:
        self.device: str | None = None
        """Known once a Dask worker has begun."""
        self.runs: dict[str, Run] = {}
        self._name = f"mlplab-{secrets.token_hex(6)}"
        self._stopped = Variable(self._name, client)
        self._stopped_seeds: list[int] = []
        self._points: defaultdict[int, list[Point]] = defaultdict(list)
        self._last_epoch: defaultdict[int, int] = defaultdict(int)
        self._latest: dict[int, News] = {}
        self._changed = asyncio.Condition()
        self.task = asyncio.create_task(self._listen(client, run, parcel))
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def ask(self, request: Request[Reply], client: str = "", threads: int = 1) -> Reply:
        reply: object = None
        match request:
            case requests.Load():
                pass
            case requests.Advance(run_id):
                reply = await self._report(self.runs[run_id].spec.train.seed)
            case requests.Conclude(run_id, files):
                reply = await self._conclusion(self.runs[run_id].spec.train.seed, files)
            case requests.Unload():
                pass
            case _:
                raise WrongStateError("This run is training on the cluster. Wait until it ends.")
        return cast(Reply, reply)

    def leave(self, run: Run) -> None:
        del self.runs[run.id]
        self._stopped_seeds.append(run.spec.train.seed)
        self._latest.pop(run.spec.train.seed, None)
        if not self.runs:
            self.task.cancel()

    async def _report(self, seed: int) -> requests.Report:
        await self._wait()
        news = self._latest.get(seed)
        outcome, fault = (news.outcome, news.fault) if news else (None, None)
        return requests.Report(
            self._points.pop(seed, []), self._last_epoch[seed], outcome, fault, None
        )

    async def _conclusion(self, seed: int, files: RunFiles) -> requests.Conclusion:
        self._stopped_seeds.append(seed)
        # If it has not begun, or is being redone after a loss, there may be no end to the wait.
        for _ in range(50 if seed in self._latest else 0):
            news = self._latest[seed]
            if news.conclusion and news.epoch >= self._last_epoch[seed]:
                for path, content in zip(files, news.files, strict=False):
                    write_whole(path, content)
                return replace(news.conclusion, points=self._points.pop(seed, []))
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
        assert run.stack and client.scheduler
        inbox = await Queue(self._name, client)
        await self._stopped.set([])
        workers = (await client.scheduler.identity(n_workers=-1))["workers"].values()
        resources = {"GPU": 1} if any(each["resources"].get("GPU") for each in workers) else None
        arguments = (self._name, run.spec, run.stack.seeds, parcel, bool(resources))
        future = client.submit(cluster_task.train, *arguments, key=self._name, resources=resources)
        told = 0
        try:
            while True:
                if len(self._stopped_seeds) > told:
                    told = len(self._stopped_seeds)
                    await self._stopped.set(self._stopped_seeds[:told])
                if future.status in ("error", "cancelled"):
                    await future
                for message in await inbox.get(batch=True):
                    await self._hear(cluster_task.NEWS.validate_json(message))
                await asyncio.sleep(_SECONDS_OF_WAITING)
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                future.release()
                inbox.close()
                self._stopped.delete()

    async def _hear(self, batch: list[News]) -> None:
        for news in batch:
            # A task that is redone after a loss starts again from its first epoch.
            fresh = [each for each in news.points if each["epoch"] > self._last_epoch[news.seed]]
            self._points[news.seed] += fresh
            self._last_epoch[news.seed] += len(fresh)
            self.device = news.device
            if news.seed not in self._latest or not self._latest[news.seed].conclusion:
                self._latest[news.seed] = news
        async with self._changed:
            self._changed.notify_all()
