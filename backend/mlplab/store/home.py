"""The folder that holds everything a server keeps."""

import logging
import os
import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from mlplab.errors import DiskError, PlainError
from mlplab.spec.table_folder import TableFolder
from mlplab.store import address

_log = logging.getLogger(__name__)

_TOKEN = re.compile(rb"[A-Za-z0-9._~+/=-]{32,}")
# A client that looks whether the home is in use holds its lock for a moment.
_SECONDS_FOR_THE_LOCK = 1


class RunFiles(NamedTuple):
    weights: Path
    timeline: Path


class Home:
    """Held by one server at a time, through a lock that the system drops when the process ends."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = folder / "runs.sqlite"
        self.tables = TableFolder(folder / "uploads")
        self._weights = folder / "weights"
        self._checkpoints = folder / "checkpoints"
        self._lock = FileLock(folder / address.LOCK, thread_local=False)
        try:
            for each in (folder, self._weights, self._checkpoints, self.tables.root):
                each.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(_SECONDS_FOR_THE_LOCK)
        except Timeout:
            other = address.read(folder)
            raise PlainError(
                f"Another mlplab is using {folder}. Stop it, or give this one its own --home."
                + (f" Its page is at {other.link}" if other else "")
            ) from None
        except OSError as error:
            raise PlainError(f"Cannot use {folder}: {error.strerror}. Try --home.") from None
        address.withdraw(folder)

    def files(self, run_id: str) -> RunFiles:
        names = (f"{run_id}.safetensors", f"{run_id}-timeline.safetensors")
        return RunFiles(*(self._weights / name for name in names))

    def sync_files(self, run_id: str) -> None:
        """Waits until the model is on the disk, which edits and sweeps are too many to do."""
        try:
            for path in filter(Path.exists, (*self.files(run_id), self._weights)):
                _sync(path)
        except OSError as error:
            raise DiskError.from_cause(error) from None

    def checkpoint(self, run_id: str) -> Path:
        return self._checkpoints / f"{run_id}.safetensors"

    def tidy(self, checkpoints_needed: Collection[str]) -> None:
        """Removes what a server that was killed had half written, or was about to remove."""
        for file in (
            *self._weights.glob("*.part"),
            *self._weights.glob(".tmp*"),
            *self._checkpoints.iterdir(),
        ):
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


def write_whole(path: Path, content: bytes) -> None:
    """For its owner alone, and under its name only once it is complete and on the disk."""
    unfinished = path.with_suffix(".part")
    try:
        unfinished.touch(mode=0o600)
        unfinished.write_bytes(content)
        publish(unfinished, path)
    except OSError as error:
        unfinished.unlink(missing_ok=True)
        raise DiskError.from_cause(error) from None


def publish(unfinished: Path, path: Path) -> None:
    """Renames a file or a folder of files so that a power cut leaves it whole or absent."""
    for each in (*unfinished.glob("*"), unfinished):
        _sync(each)
    unfinished.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    # Windows syncs only what is open for writing, and cannot open a folder.
    if path.is_dir() and os.name == "nt":
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def link(source: Path, path: Path) -> None:
    """One file under two names. Files here are replaced, never changed, so each stays as it is."""
    unfinished = path.with_suffix(".part")
    unfinished.unlink(missing_ok=True)
    os.link(source, unfinished)
    unfinished.replace(path)
    unfinished.unlink(missing_ok=True)  # It stays if both were that one file already.
