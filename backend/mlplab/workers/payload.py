"""Bytes on their way between processes. Many go through a file, so the server never holds them."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mlplab.store.files import writing

_MOST_HELD = 4 * 1024**2


class Payload:
    def __init__(self, path: Path, content: bytes = b"") -> None:
        """`path` is in a scratch folder, which is made only if it is needed."""
        self.path = path
        self.size = 0
        self._held = bytearray()
        self.add(content)

    @writing()
    def add(self, part: bytes) -> None:
        self._held += part
        self.size += len(part)
        if len(self._held) > _MOST_HELD:
            self.path.parent.mkdir(exist_ok=True)
            with self.path.open("ab") as file:
                file.write(self._held)
            self._held.clear()

    @property
    def is_on_disk(self) -> bool:
        return self.size > len(self._held)

    def parts(self) -> Iterator[bytes]:
        if self.is_on_disk:
            with self.path.open("rb") as file:
                yield from iter(lambda: file.read(1024**2), b"")
        yield bytes(self._held)

    def read(self) -> bytes:
        return b"".join(self.parts())

    def followed_by(self, content: bytes = b"") -> "Payload":
        """For the next step of the same request."""
        return Payload(self.path.with_name(self.path.name + "+"), content)

    def unpickled(self) -> Any:
        """Only for what one of our own processes pickled."""
        return pickle.loads(self.read())
