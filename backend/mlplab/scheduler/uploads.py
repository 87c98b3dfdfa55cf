"""The uploaded tables. A table's folder gets its name only once it is whole."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast

from mlplab.errors import DiskError, NotFoundError, WrongStateError
from mlplab.schemas.damaged import Damaged, readable
from mlplab.spec.data import UploadData
from mlplab.spec.table_folder import (
    DESCRIPTION,
    ID_PREFIX,
    TableFolder,
    new_table_id,
)
from mlplab.spec.tables import Reading, Table
from mlplab.store.database import Store
from mlplab.store.home import publish, write_whole
from mlplab.tables import stored
from mlplab.workers.helpers import Helpers

_UNFINISHED = "unfinished-"


class Uploads:
    def __init__(self, tables: TableFolder, helpers: Helpers, store: Store) -> None:
        self._tables = tables
        self._root = tables.root
        self._helpers = helpers
        self._store = store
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
            raise NotFoundError(str(stored.gone(table)))
        return table

    async def add(self, content: IO[bytes], file: str, reading: Reading, owner: str) -> Table:
        table_id = new_table_id()
        with TemporaryDirectory(prefix=_UNFINISHED, dir=self._root) as staging:
            folder = Path(staging) / table_id
            await asyncio.to_thread(_keep, content, folder)
            await self._helpers.run("mlplab.tables.ingest:ingest", folder, table_id, file, reading)
            self._store.add_table(table_id, owner)
            await asyncio.to_thread(_publish, folder, self._tables.folder_of(table_id))
        return self._tables.get(table_id)

    async def reread(self, table_id: str, reading: Reading) -> Table:
        """Makes a new table, since runs count on a table never changing."""
        table, original = self.get(table_id), self._tables.folder_of(table_id) / stored.ORIGINAL
        if not (original.exists() and original.stat().st_size):
            raise WrongStateError(
                f"The server's copy of {table.file} is damaged. Upload the file again."
            )
        with original.open("rb") as content:
            return await self.add(
                content, table.file, reading, self._store.owner_of("tables", table_id) or ""
            )

    def delete(self, table_id: str) -> None:
        """Its models go on predicting, so what they need of the description stays."""
        if isinstance(self._read(table_id), Damaged):
            self._remove(table_id)
            return
        table, folder = self.get(table_id).model_copy(deep=True), self._tables.folder_of(table_id)
        uses = {cast(UploadData, run.spec.data) for run in self._store.on_data(table_id)}
        needed = {
            name for data in uses for name in (data.target, *data.kinds, *data.problem.columns)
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
            if self._tables.get(data).deleted and not self._store.has_runs_on(data):
                self._remove(data)

    def _read(self, table_id: str) -> Table | Damaged:
        try:
            return self._tables.get(table_id)
        except WrongStateError as error:
            return Damaged(id=table_id, name=table_id, error=error.message)

    def _remove(self, table_id: str) -> None:
        shutil.rmtree(self._tables.folder_of(table_id))


def _publish(folder: Path, final: Path) -> None:
    try:
        publish(folder, final)
    except OSError as error:
        raise DiskError.from_cause(error) from None


def _keep(content: IO[bytes], folder: Path) -> None:
    try:
        folder.mkdir()
        with (folder / stored.ORIGINAL).open("wb") as file:
            shutil.copyfileobj(content, file, 1024**2)
    except OSError as error:
        raise DiskError.from_cause(error) from None
