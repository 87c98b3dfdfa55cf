"""The folder that holds everything a server keeps."""

import logging
import re
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from mlplab.errors import PlainError
from mlplab.messages import Message
from mlplab.spec.table_folder import TableFolder
from mlplab.store import address
from mlplab.store.curve import Curve
from mlplab.store.files import size_of, sync, write_whole

_log = logging.getLogger(__name__)

_TOKEN = re.compile(rb"[A-Za-z0-9._~+/=-]{32,}")
# A client that looks whether the home is in use holds its lock for a moment.
_SECONDS_FOR_THE_LOCK = 1


class ModelFiles(NamedTuple):
    weights: Path
    timeline: Path


class Home:
    """Held by one server at a time, through a lock that the system drops when the process ends."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = folder / "runs.sqlite"
        self.tables = TableFolder(folder / "uploads")
        self.scratch = folder / "scratch"
        self.curves = folder / "curves"
        self._weights = folder / "weights"
        self._checkpoints = folder / "checkpoints"
        self._lock = FileLock(folder / address.LOCK, thread_local=False)
        try:
            for each in (folder, self.curves, self._weights, self._checkpoints, self.tables.root):
                each.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(_SECONDS_FOR_THE_LOCK)
        except Timeout:
            other = address.read(folder)
            page = f" Its page is at {other.link}" if other else ""
            advice = f"Another mlplab is using {folder}. Stop it, or give this one its own --home."
            raise PlainError(Message.of(advice + page)) from None
        except OSError as error:
            advice = f"Cannot use {folder}: {error.strerror}. Try --home."
            raise PlainError(Message.of(advice)) from None
        address.withdraw(folder)

    def model_files(self, run_id: str) -> ModelFiles:
        names = (f"{run_id}.safetensors", f"{run_id}-timeline.safetensors")
        return ModelFiles(*(self._weights / name for name in names))

    def curve(self, run_id: str) -> Curve:
        return Curve(self.curves / run_id)

    def checkpoint(self, run_id: str) -> Path:
        return self._checkpoints / f"{run_id}.safetensors"

    def results(self, run_id: str) -> list[Path]:
        return [*self.model_files(run_id), self.curve(run_id).path]

    def size(self, run_id: str) -> int:
        return size_of(*self.results(run_id), self.checkpoint(run_id))

    def sync_run(self, run_id: str) -> None:
        """Waits until its results are on the disk, which edits and sweeps are too many to do."""
        sync(*self.results(run_id), self._weights, self.curves)

    def tidy(self, checkpoints_needed: Collection[str]) -> None:
        """Removes what a server that was killed had half written, or was about to remove."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(mode=0o700, exist_ok=True)
        unfinished = [*self._weights.glob("*.part"), *self._weights.glob(".tmp*")]
        for file in (*unfinished, *self.curves.glob("*.part"), *self._checkpoints.iterdir()):
            if file.suffix != ".safetensors" or file.stem not in checkpoints_needed:
                file.unlink()

    def token(self) -> str:
        """Made once and kept, so that a link handed to a class outlives a restart."""
        path = self.folder / "token"
        with suppress(FileNotFoundError):
            if _TOKEN.fullmatch(kept := path.read_bytes().strip()):
                return kept.decode()
            _log.warning("%s was damaged, so there is a new token, and there are new links.", path)
        token = secrets.token_urlsafe(24)
        write_whole(path, token.encode())
        return token

    def close(self) -> None:
        address.withdraw(self.folder)
        self._lock.release()
