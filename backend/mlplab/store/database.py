"""Runs, sweeps, and who owns what, in SQLite."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from pydantic import BaseModel, ValidationError

from mlplab.errors import DiskError, NotFoundError, PlainError
from mlplab.messages import Message
from mlplab.schemas.damaged import Damaged, readable, require_readable
from mlplab.schemas.run import Run
from mlplab.schemas.sweep import Sweep
from mlplab.spec.reading import show
from mlplab.spec.table_folder import ID_PREFIX
from mlplab.store.files import size_of
from mlplab.store.formats import FORMAT_VERSION, bring_up_to_date
from mlplab.store.home import Home

# Documents are fetched as bytes, since a damaged one need not be text.
_RUNS = "SELECT id, data, client, owner, CAST(document AS BLOB) AS document FROM runs"
_SWEEPS = "SELECT id, owner, CAST(document AS BLOB) AS document FROM sweeps"


class Store:
    def __init__(self, home: Home) -> None:
        self._home, path = home, home.database
        try:
            self._db = sqlite3.connect(path)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
        except sqlite3.OperationalError as error:  # Even reading needs room for an index.
            raise DiskError.from_cause(error) from None
        except sqlite3.DatabaseError as error:
            advice = f"Cannot read {path}: {error}. Move it away, or use --home."
            raise PlainError(Message.of(advice)) from None
        self._db.row_factory = sqlite3.Row
        if version > FORMAT_VERSION:
            self._db.close()
            advice = f"{path} was written by a newer mlplab. Upgrade, or use --home."
            raise PlainError(Message.of(advice))
        with self._writing():
            bring_up_to_date(self._db, version, home)
            # A commit survives the end of the process without waiting for the disk.
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
                "PRAGMA wal_checkpoint(TRUNCATE)"
            )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.OperationalError as error:
            raise DiskError.from_cause(error) from None

    @contextmanager
    def durably(self) -> Iterator[None]:
        """Commits within it wait for the disk. It is for what no training could give again."""
        self._db.execute("PRAGMA synchronous = FULL")
        try:
            yield
        finally:
            self._db.execute("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        self._db.close()

    def save(self, run: Run) -> None:
        with self._writing():
            self._write(run)

    def _write(self, run: Run) -> None:
        document = run.model_dump_json(exclude={"epoch"})
        fixed = (run.id, run.client, run.owner, run.spec.data.name, run.sweep)
        self._db.execute(
            "INSERT INTO runs (id, client, owner, data, sweep, status, leftover, document) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET (status, leftover, document) = "
            "(excluded.status, excluded.leftover, excluded.document)",
            (*fixed, run.status, run.is_leftover, document),
        )

    def get(self, run_id: str) -> Run:
        runs = self._runs("WHERE id = ?", run_id)
        if not runs:
            raise missing("runs", run_id)
        return require_readable(runs[0])

    def some(self, run_ids: list[str]) -> list[Run | Damaged]:
        """The newest first."""
        clause = "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY number DESC"
        return self._runs(clause, json.dumps(run_ids))

    def newest_ids(
        self, limit: int | None, offset: int, leftover: bool | None, owner: str
    ) -> list[str]:
        """With no `owner`, everyone's."""
        whose = "owner = ?" if owner else "'' = ?"
        which = "" if leftover is None else f"AND sweep IS NULL AND leftover = {leftover:d}"
        clause = f"WHERE {whose} {which} ORDER BY number DESC LIMIT ? OFFSET ?"
        return self._ids(clause, owner, limit or -1, offset)

    def unended(self) -> list[Run]:
        clause = "WHERE status IN ('queued', 'running', 'paused', 'interrupted')"
        return readable(self._runs(clause))

    def leftover_ids(self, owner: str) -> list[str]:
        return self._ids("WHERE owner = ? AND sweep IS NULL AND leftover = 1", owner)

    def of_sweep(self, sweep_id: str) -> list[Run]:
        return readable(self._runs("WHERE sweep = ? ORDER BY number", sweep_id))

    def ids_of_sweep(self, sweep_id: str) -> list[str]:
        """Of its damaged runs too."""
        return self._ids("WHERE sweep = ?", sweep_id)

    def trained_ids(self, sweep_id: str) -> list[str]:
        """Of its runs that trained to their end."""
        return self._ids("WHERE sweep = ? AND +status IN ('finished', 'diverged')", sweep_id)

    def ids_on_data(self, name: str) -> list[str]:
        return self._ids("WHERE data = ?", name)

    def has(self, run_id: str) -> bool:
        return bool(self._ids("WHERE id = ?", run_id))

    def data_of(self, run_id: str) -> str:
        """The name of a run's data, which is known even if its document is damaged."""
        for (data,) in self._db.execute("SELECT data FROM runs WHERE id = ?", (run_id,)):
            return str(data)
        raise missing("runs", run_id)

    def delete(self, run_id: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM runs WHERE id = ?", (run_id,))
            self._db.execute("DELETE FROM sizes WHERE id = ?", (run_id,))
        for file in (*self._home.results(run_id), self._home.checkpoint(run_id)):
            file.unlink(missing_ok=True)

    def measure(self, run: Run) -> None:
        """Only a member's, since the server's owner has no quota."""
        if run.owner and self.has(run.id):
            size = (run.id, run.owner, self._home.size(run.id))
            with suppress(DiskError), self._writing():  # A full disk is a limit of its own.
                self._db.execute("REPLACE INTO sizes VALUES (?, ?, ?)", size)

    def bytes_of(self, owner: str) -> int:
        runs = self._db.execute("SELECT total(bytes) FROM sizes WHERE owner = ?", (owner,))
        tables = self._db.execute("SELECT id FROM tables WHERE owner = ?", (owner,))
        files = (file for (key,) in tables for file in self._home.tables.folder_of(key).glob("*"))
        return int(runs.fetchone()[0]) + size_of(*files)

    def save_sweep(self, sweep: Sweep, new_runs: Iterable[Run] = ()) -> None:
        with self._writing():
            self._db.execute(
                "INSERT INTO sweeps (id, owner, document) VALUES (?, ?, ?) ON CONFLICT (id) "
                "DO UPDATE SET document = excluded.document",
                (sweep.id, sweep.owner, sweep.model_dump_json()),
            )
            for run in new_runs:
                self._write(run)

    def sweep(self, sweep_id: str) -> Sweep:
        for row in self._db.execute(f"{_SWEEPS} WHERE id = ?", (sweep_id,)):
            return require_readable(_read_sweep(row))
        raise missing("sweeps", sweep_id)

    def sweeps(self, limit: int, offset: int, owner: str) -> list[Sweep | Damaged]:
        """The newest first."""
        rows = self._db.execute(
            f"{_SWEEPS} WHERE ? IN ('', owner) ORDER BY number DESC LIMIT ? OFFSET ?",
            (owner, limit, offset),
        )
        return list(map(_read_sweep, rows))

    def delete_sweep(self, sweep_id: str) -> None:
        with self._writing():
            if not self._db.execute("DELETE FROM sweeps WHERE id = ?", (sweep_id,)).rowcount:
                raise missing("sweeps", sweep_id)

    def owner_of(self, kind: Literal["runs", "sweeps", "tables"], key: str) -> str | None:
        rows = self._db.execute(f"SELECT owner FROM {kind} WHERE id = ?", (key,))
        return next((owner for (owner,) in rows), None)

    def add_table(self, table_id: str, owner: str) -> None:
        with self.durably(), self._writing():
            self._db.execute("INSERT INTO tables VALUES (?, ?)", (table_id, owner))

    def _ids(self, clause: str, *values: object) -> list[str]:
        return [key for (key,) in self._db.execute(f"SELECT id FROM runs {clause}", values)]

    def _runs(self, clause: str, *values: object) -> list[Run | Damaged]:
        return list(map(self._read_run, self._db.execute(f"{_RUNS} {clause}", values)))

    def _read_run(self, row: sqlite3.Row) -> Run | Damaged:
        try:
            run = Run.model_validate_json(row["document"], context=self._home.tables)
        except ValidationError:
            return self._damaged_run(row)
        # Its epoch is read from its curve, so the two can never disagree.
        run.client, run.owner, run.epoch = (
            row["client"],
            row["owner"],
            self._home.curve(run.id).epochs,
        )
        return run

    def _damaged_run(self, row: sqlite3.Row) -> Damaged:
        run = Damaged(id=row["id"], error=Message("run-damaged", id=row["id"]))
        with suppress(ValidationError):
            run.name = _Named.model_validate_json(row["document"]).name
        if row["data"].startswith(ID_PREFIX):
            try:
                self._home.tables.get(row["data"])
            except PlainError:
                run.error = Message("run-table-damaged", id=run.id, table=row["data"])
        return run


class _Named(BaseModel):
    name: str | None = None


def _read_sweep(row: sqlite3.Row) -> Sweep | Damaged:
    try:
        return Sweep.model_validate_json(row["document"]).model_copy(update={"owner": row["owner"]})
    except ValidationError:
        return Damaged(id=row["id"], error=Message("sweep-damaged", id=row["id"]))


def missing(kind: Literal["runs", "sweeps"], key: str) -> NotFoundError:
    if kind == "runs":
        return NotFoundError(Message("no-such-run", id=show(key)))
    return NotFoundError(Message("no-such-sweep", id=show(key)))
