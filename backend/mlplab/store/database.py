"""Runs, their epochs, and sweeps, in SQLite."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, cast

from pydantic import BaseModel, ValidationError

from mlplab.errors import DiskError, NotFoundError, PlainError
from mlplab.schemas.damaged import Damaged, readable, require_readable
from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.schemas.sweep import Band, Sweep
from mlplab.spec.reading import show
from mlplab.spec.table_folder import (
    ID_PREFIX,
    TableFolder,
)

FORMAT_VERSION = 2
"""Format 1 differs only in its checkpoints, which `checkpoints.py` reads."""

_SCHEMA = f"""
BEGIN;
CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    client TEXT NOT NULL,
    owner TEXT NOT NULL,
    status TEXT NOT NULL,
    leftover INTEGER NOT NULL,
    data TEXT NOT NULL,
    sweep TEXT,
    document TEXT NOT NULL
);
CREATE INDEX runs_by_status ON runs (status);
CREATE INDEX runs_by_data ON runs (data);
CREATE INDEX runs_by_sweep ON runs (sweep, leftover, number);
CREATE INDEX runs_by_owner ON runs (owner, sweep, leftover, number);
CREATE TABLE tables (id TEXT PRIMARY KEY, owner TEXT NOT NULL);
CREATE TABLE sweeps (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    document TEXT NOT NULL
);
CREATE TABLE points (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    epoch INTEGER NOT NULL,
    train_loss REAL NOT NULL,
    val_loss REAL NOT NULL,
    train_accuracy REAL,
    val_accuracy REAL,
    PRIMARY KEY (run, epoch)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

# A run's epoch is read from its points, so the two can never disagree.
# Documents are fetched as bytes, since a damaged one need not be text.
_RUNS = (
    "SELECT id, data, client, owner, CAST(document AS BLOB) AS document, "
    "(SELECT max(epoch) FROM points WHERE run = id) AS epoch FROM runs"
)
_SWEEPS = "SELECT id, CAST(document AS BLOB) AS document FROM sweeps"
_POINTS = (
    "SELECT epoch, train_loss, val_loss, train_accuracy, val_accuracy FROM points WHERE run = ?"
)


class Store:
    def __init__(self, path: Path, tables: TableFolder) -> None:
        self._tables = tables
        try:
            self._db = sqlite3.connect(path)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
        except sqlite3.OperationalError as error:  # Even reading needs room for an index.
            raise DiskError.from_cause(error) from None
        except sqlite3.DatabaseError as error:
            raise PlainError(f"Cannot read {path}: {error}. Move it away, or use --home.") from None
        self._db.row_factory = sqlite3.Row
        if version > FORMAT_VERSION:
            self._db.close()
            raise PlainError(f"{path} was written by a newer mlplab. Upgrade, or use --home.")
        # A commit survives the end of the process without waiting for the disk.
        options = (
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
        )
        with self._writing():
            self._db.executescript(options + ("" if version else _SCHEMA))
            if 0 < version < FORMAT_VERSION:
                self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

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
        self._db.execute(
            "INSERT INTO runs (id, client, owner, data, sweep, status, leftover, document) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET (status, leftover, document) = "
            "(excluded.status, excluded.leftover, excluded.document)",
            (
                run.id,
                run.client,
                run.owner,
                run.spec.data.name,
                run.sweep,
                run.status,
                run.is_leftover,
                document,
            ),
        )

    def get(self, run_id: str) -> Run:
        runs = self._runs("WHERE id = ?", run_id)
        if not runs:
            raise missing("runs", run_id)
        return require_readable(runs[0])

    def newest(
        self, limit: int | None, offset: int = 0, leftover: bool | None = None, owner: str = ""
    ) -> list[Run | Damaged]:
        """With no `owner`, everyone's."""
        whose = "owner = ?" if owner else "'' = ?"
        which = "" if leftover is None else f"AND sweep IS NULL AND leftover = {leftover:d}"
        clause = f"WHERE {whose} {which} ORDER BY number DESC LIMIT ? OFFSET ?"
        return self._runs(clause, owner, limit or -1, offset)

    def unfinished(self) -> list[Run]:
        return readable(
            self._runs("WHERE status IN ('queued', 'running', 'paused', 'interrupted')")
        )

    def leftovers_of(self, owner: str) -> list[Run]:
        return readable(self._runs("WHERE owner = ? AND sweep IS NULL AND leftover = 1", owner))

    def of_sweep(self, sweep_id: str) -> list[Run]:
        return readable(self._runs("WHERE sweep = ? ORDER BY number", sweep_id))

    def ids_of_sweep(self, sweep_id: str) -> list[str]:
        """Of its damaged runs too."""
        rows = self._db.execute("SELECT id FROM runs WHERE sweep = ?", (sweep_id,))
        return [run_id for (run_id,) in rows]

    def on_data(self, name: str) -> list[Run]:
        return readable(self._runs("WHERE data = ?", name))

    def has_runs_on(self, name: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM runs WHERE data = ?", (name,)).fetchone())

    def data_of(self, run_id: str) -> str:
        """The name of a run's data, which is known even if its document is damaged."""
        for (data,) in self._db.execute("SELECT data FROM runs WHERE id = ?", (run_id,)):
            return str(data)
        raise missing("runs", run_id)

    def delete(self, run_id: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM runs WHERE id = ?", (run_id,))

    def add_points(self, run_id: str, points: list[Point]) -> None:
        with self._writing():
            self._db.executemany(
                "INSERT INTO points VALUES "
                "(:run, :epoch, :train_loss, :val_loss, :train_accuracy, :val_accuracy)",
                ({"run": run_id, **point} for point in points),
            )

    def points(self, run_id: str, after: int, up_to: int) -> list[Point]:
        rows = self._db.execute(
            f"{_POINTS} AND epoch > ? AND epoch <= ? ORDER BY epoch",
            (run_id, after, up_to),
        )
        return [cast(Point, dict(row)) for row in rows]

    def sampled_points(self, run: Run, most: int) -> list[Point]:
        rows = self._db.execute(
            f"{_POINTS} AND epoch IN (SELECT value FROM json_each(?)) ORDER BY epoch",
            (run.id, _spread(run.epoch, most)),
        )
        return [cast(Point, dict(row)) for row in rows]

    def band(self, run_ids: list[str], most_epochs: int) -> Band:
        runs = "run IN (SELECT value FROM json_each(?))"
        ends = "SELECT max((SELECT max(epoch) FROM points WHERE run = value)) FROM json_each(?)"
        (last,) = self._db.execute(ends, (json.dumps(run_ids),)).fetchone()
        rows = self._db.execute(
            "SELECT epoch, avg(val_loss), min(val_loss), max(val_loss) FROM points "
            f"WHERE {runs} AND epoch IN (SELECT value FROM json_each(?)) GROUP BY epoch",
            (json.dumps(run_ids), _spread(last or 1, most_epochs)),
        ).fetchall()
        return Band(
            **{name: [row[at] for row in rows] for at, name in enumerate(Band.model_fields)}
        )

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

    def _runs(self, clause: str, *values: object) -> list[Run | Damaged]:
        return [
            _read_run(row, self._tables) for row in self._db.execute(f"{_RUNS} {clause}", values)
        ]


class _Named(BaseModel):
    name: str | None = None


def _read_run(row: sqlite3.Row, tables: TableFolder) -> Run | Damaged:
    try:
        run = Run.model_validate_json(row["document"], context=tables)
    except ValidationError:
        return _damaged_run(row, tables)
    run.client, run.owner, run.epoch = row["client"], row["owner"], row["epoch"] or 0
    return run


def _damaged_run(row: sqlite3.Row, tables: TableFolder) -> Damaged:
    run = Damaged(id=row["id"], error=f"The record of run {row['id']} is damaged. Delete it.")
    with suppress(ValidationError):
        run.name = _Named.model_validate_json(row["document"]).name
    if row["data"].startswith(ID_PREFIX):
        try:
            tables.get(row["data"])
        except PlainError:
            run.error = f"Run {run.id} needs the table {row['data']}, which is damaged or gone."
    return run


def _read_sweep(row: sqlite3.Row) -> Sweep | Damaged:
    try:
        return Sweep.model_validate_json(row["document"])
    except ValidationError:
        key = row["id"]
        return Damaged(id=key, error=f"The record of sweep {key} is damaged. Delete it.")


def missing(kind: Literal["runs", "sweeps"], key: str) -> NotFoundError:
    if kind == "runs":
        return NotFoundError(f"There is no run {show(key)}. GET /api/runs lists them.")
    return NotFoundError(f"There is no sweep {show(key)}. GET /api/sweeps lists them.")


def _spread(last: int, most: int) -> str:
    """Epochs from 1 to `last`, evenly apart, as JSON."""
    return json.dumps(sorted({1 + round(n * (last - 1) / (most - 1)) for n in range(most)}))
