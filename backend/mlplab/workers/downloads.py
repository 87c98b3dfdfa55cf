"""Fetches an image set in a helper process, which is ended if the network is silent."""

import asyncio
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from io import StringIO
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

from mlplab.data import image_files
from mlplab.errors import PlainError
from mlplab.messages import Message
from mlplab.spec.data import ImageSetName
from mlplab.workers.child import Child

_SECONDS_FOR_FIRST_BYTE = 8
_SECONDS_OF_SILENCE = 45


class Downloads:
    """However many runs wait for a set, it is fetched once."""

    def __init__(self, data_dir: Path, mirror: str | None) -> None:
        self._data_dir = data_dir
        self._mirror = mirror
        self._fetches: dict[ImageSetName, asyncio.Task[None]] = {}
        self._fractions: dict[ImageSetName, float] = {}

    def has(self, name: ImageSetName) -> bool:
        return image_files.is_present(name, self._data_dir)

    async def ensure(self, name: ImageSetName, on_progress: Callable[[float], None]) -> None:
        if self.has(name):
            return
        fetch = self._fetches.get(name)
        if fetch is None or fetch.done():
            self._fractions[name] = 0
            fetch = self._fetches[name] = asyncio.create_task(self._fetch(name))
        while not fetch.done():
            on_progress(self._fractions[name])
            await asyncio.wait([fetch], timeout=0.1)
        fetch.result()

    async def close(self) -> None:
        for fetch in self._fetches.values():
            fetch.cancel()
        await asyncio.gather(*self._fetches.values(), return_exceptions=True)

    async def _fetch(self, name: ImageSetName) -> None:
        raw = image_files.raw_folder(name, self._data_dir)
        try:
            raw.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix="download-", dir=raw.parent) as staging:
                child = Child(_helper, name, self._data_dir, staging, self._mirror)
                try:
                    await self._watch(name, child, Path(staging))
                finally:
                    child.kill()
        except (OSError, EOFError) as error:
            advice = image_files.how_to_supply(name, self._data_dir)
            cause = error.args[0] if isinstance(error, TimeoutError) else str(error)
            failure = Message("download-failed", name=name, advice=advice, cause=cause)
            raise PlainError(failure) from None

    async def _watch(self, name: ImageSetName, child: Child, staging: Path) -> None:
        await child.receive()
        outcome = asyncio.create_task(child.receive())
        size, heard = 0, time.monotonic()
        try:
            while not outcome.done():
                await asyncio.wait([outcome], timeout=0.1)
                if (grown := image_files.bytes_fetched(staging)) != size:
                    size, heard = grown, time.monotonic()
                    total = image_files.IMAGE_SETS[name].download_bytes
                    self._fractions[name] = min(size / total, 1)
                patience = _SECONDS_OF_SILENCE if size else _SECONDS_FOR_FIRST_BYTE
                if time.monotonic() - heard > patience:
                    raise TimeoutError(Message("download-silent", seconds=patience))
        finally:
            outcome.cancel()
        if failure := outcome.result():
            raise OSError(failure)


def _helper(
    parent: Connection, name: ImageSetName, data_dir: Path, staging: str, mirror: str | None
) -> None:
    image_files.torchvision_class(name)
    parent.send("The slow import is over: silence from here on is the network's.")
    try:
        with redirect_stderr(StringIO()):
            image_files.fetch(name, data_dir, Path(staging), mirror)
    except Exception as error:
        parent.send(str(error) or type(error).__name__)
    else:
        parent.send(None)
