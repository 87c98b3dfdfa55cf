"""The folder that holds everything a server keeps."""

import secrets
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from mlplab.errors import PlainError


class RunFiles(NamedTuple):
    weights: Path
    timeline: Path


class Home:
    """Held by one server at a time, through a lock that the system drops when the process ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / "lock", thread_local=False)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "weights").mkdir(exist_ok=True)
            self.uploads.mkdir(exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            raise PlainError(
                f"Another mlplab is using {folder}. Stop it, or give this one its own --home."
            ) from None
        except OSError as error:
            raise PlainError(f"Cannot use {folder}: {error.strerror}. Try --home.") from None

    @property
    def database(self) -> Path:
        return self._folder / "runs.sqlite"

    @property
    def uploads(self) -> Path:
        return self._folder / "uploads"

    def files(self, run_id: str) -> RunFiles:
        folder = self._folder / "weights"
        return RunFiles(folder / f"{run_id}.safetensors", folder / f"{run_id}-timeline.safetensors")

    def token(self) -> str:
        """Made once and kept, so that a link handed to a class outlives a restart."""
        path = self._folder / "token"
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(24))
        return path.read_text().strip()

    def close(self) -> None:
        self._lock.release()
