"""The uploaded tables. A table's folder gets its name only once it is whole."""

import asyncio
import filecmp
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast

from mlplab.errors import NotFoundError, WrongStateError
from mlplab.messages import Message
from mlplab.scheduler.admission import Admission
from mlplab.schemas.damaged import Damaged, readable
from mlplab.spec.data import Data, UploadData
from mlplab.spec.table_folder import DESCRIPTION, ID_PREFIX, TableFolder, new_table_id
from mlplab.spec.tables import Reading, Table
from mlplab.store.database import Store
from mlplab.store.files import link, publish, size_of, write_whole, writing
from mlplab.tables import stored
from mlplab.workers import tasks
from mlplab.workers.helpers import Helpers

_UNFINISHED = "unfinished-"


class Uploads:
    def __init__(
        self, tables: TableFolder, helpers: Helpers, store: Store, admission: Admission
    ) -> None:
        self._tables = tables
        self._root = tables.root
        self._helpers = helpers
        self._store = store
        self._admission = admission
        self._closed: list[str] = []
        for leftover in tables.root.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(leftover)

    def all(self, owner: str) -> list[Table | Damaged]:
        """The newest first, then the damaged. With no `owner`, everyone's."""
        names = (folder.name for folder in self._root.glob(ID_PREFIX + "[0-9a-f]" * 12))
        tables = [
            self._read(name)
            for name in names
            if owner in ("", self._store.owner_of("tables", name))
        ]
        kept = [table for table in readable(tables) if not table.deleted]
        kept.sort(key=lambda table: table.created, reverse=True)
        return [*kept, *(table for table in tables if isinstance(table, Damaged))]

    def get(self, table_id: str) -> Table:
        table = self._tables.get(table_id)
        if table.deleted:
            raise NotFoundError(stored.gone(table).message)
        return table

    def require_rows(self, data: Data) -> None:
        """A worker may still hold the rows of a table that has been deleted."""
        if isinstance(data, UploadData) and (data.name in self._closed or data.table.deleted):
            raise stored.gone(data.table)

    @contextmanager
    def closed(self, table_id: str) -> Iterator[None]:
        """No run starts on the table meanwhile."""
        self._closed.append(table_id)
        try:
            yield
        finally:
            self._closed.remove(table_id)

    async def add(self, content: IO[bytes], file: str, reading: Reading, owner: str) -> Table:
        def copy(original: Path) -> None:
            content.seek(0)
            with original.open("wb") as kept:
                shutil.copyfileobj(content, kept, 1024**2)

        return await self._add(copy, content.seek(0, os.SEEK_END), file, reading, owner)

    async def reread(self, table_id: str, reading: Reading) -> Table:
        """Makes a new table, since runs count on a table never changing."""
        table, source = self.get(table_id), self._tables.folder_of(table_id) / stored.ORIGINAL
        if not size_of(source):
            raise WrongStateError(Message("original-damaged", file=table.file))
        owner = self._store.owner_of("tables", table_id) or ""
        return await self._add(partial(link, source), 0, table.file, reading, owner)

    async def _add(
        self, put: Callable[[Path], None], size: int, file: str, reading: Reading, owner: str
    ) -> Table:
        self._admission.require_disk(owner, size)
        table_id = new_table_id()
        with writing(), TemporaryDirectory(prefix=_UNFINISHED, dir=self._root) as staging:
            (folder := Path(staging) / table_id).mkdir()
            await asyncio.to_thread(put, folder / stored.ORIGINAL)
            await self._helpers.run(owner, tasks.ingest, folder, file, reading)
            await asyncio.to_thread(self._share_rows, folder)
            unshared = (file for file in folder.iterdir() if file.stat().st_nlink == 1)
            self._admission.require_disk(owner, size_of(*unshared))
            self._store.add_table(table_id, owner)
            await asyncio.to_thread(publish, folder, self._tables.folder_of(table_id))
        return self._tables.get(table_id)

    def _share_rows(self, folder: Path) -> None:
        """With an earlier reading of the same file that gave the same rows."""
        for other in self._root.glob(f"{ID_PREFIX}*"):
            with suppress(OSError):
                if (other / stored.ORIGINAL).samefile(folder / stored.ORIGINAL) and filecmp.cmp(
                    other / stored.ROWS, folder / stored.ROWS, shallow=False
                ):
                    return link(other / stored.ROWS, folder / stored.ROWS)
        return None

    def delete(self, table_id: str) -> None:
        """Its models go on predicting, so what they need of the description stays."""
        if isinstance(self._read(table_id), Damaged):
            self._remove(table_id)
            return
        table, folder = self.get(table_id).model_copy(deep=True), self._tables.folder_of(table_id)
        runs = readable(self._store.some(self._store.ids_on_data(table_id)))
        uses = {cast(UploadData, run.spec.data) for run in runs}
        needed = {
            name
            for data in uses
            for name in (data.target, data.split, *data.kinds, *data.problem.columns)
        }
        for column in table.columns:
            column.example = None
            if column.name not in needed:
                column.levels = column.counts = ()
        table.deleted, table.notes = True, []
        write_whole(folder / DESCRIPTION, table.model_dump_json().encode())
        for name in (stored.ORIGINAL, stored.ROWS):
            (folder / name).unlink(missing_ok=True)
        self.forget_if_unused(table_id)

    def forget_if_unused(self, data: str) -> None:
        """`data` names any data, and only a deleted table is forgotten."""
        with suppress(NotFoundError, WrongStateError):
            if self._tables.get(data).deleted and not self._store.ids_on_data(data):
                self._remove(data)

    def _read(self, table_id: str) -> Table | Damaged:
        try:
            return self._tables.get(table_id)
        except WrongStateError as error:
            return Damaged(id=table_id, name=table_id, error=error.message)

    def _remove(self, table_id: str) -> None:
        shutil.rmtree(self._tables.folder_of(table_id))
