"""Writing files so that a crash or a power cut leaves each whole or absent."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlplab.errors import DiskError


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DiskError.from_cause(error) from None


def write_whole(path: Path, content: bytes) -> None:
    """For its owner alone, and under its name only once it is complete and on the disk."""
    unfinished = path.with_suffix(".part")
    try:
        with writing():
            unfinished.touch(mode=0o600)
            unfinished.write_bytes(content)
        publish(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


@writing()
def publish(unfinished: Path, path: Path) -> None:
    """Renames a file, or a folder of files, once it is on the disk."""
    sync(*unfinished.glob("*"), unfinished)
    unfinished.replace(path)
    sync(path.parent)


@writing()
def sync(*paths: Path) -> None:
    for path in filter(Path.exists, paths):
        # Windows syncs only what is open for writing, and cannot open a folder.
        if not (path.is_dir() and os.name == "nt"):
            descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


@writing()
def link(source: Path, path: Path) -> None:
    """Gives a file that will never change a second name, in place of any file of that name."""
    unfinished = path.with_suffix(".part")
    try:
        os.link(source, unfinished)
    except OSError:  # Not every file system has links.
        shutil.copyfile(source, unfinished)
    unfinished.replace(path)
    unfinished.unlink(missing_ok=True)  # It stays if both were that one file already.


def size_of(*paths: Path) -> int:
    """A file with several names counts once."""
    files = map(Path.stat, filter(Path.exists, paths))
    return sum({file.st_ino: file.st_size for file in files}.values())
