"""The database's tables, and how a home of an earlier format is brought up to date."""

import sqlite3
from typing import cast

from mlplab.schemas.results import Point
from mlplab.spec.table_folder import ID_PREFIX
from mlplab.store.files import sync
from mlplab.store.home import Home

FORMAT_VERSION = 3

_TABLES = """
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
"""
_SINCE_FORMAT_3 = """
CREATE TABLE sizes (id TEXT PRIMARY KEY, owner TEXT NOT NULL, bytes INTEGER NOT NULL);
CREATE INDEX sizes_by_owner ON sizes (owner, bytes);
"""
# A run's split, preparation and classes follow from its spec, so the spec must name their rules.
_KEEP_FIRST_RULES = """
UPDATE runs SET document = json_set(document, '$.spec.data.version', 1)
WHERE (data LIKE ? OR data = 'drawn') AND json_valid(document)
"""


def bring_up_to_date(database: sqlite3.Connection, version: int, home: Home) -> None:
    """In one transaction, so that a migration that is cut short simply starts again."""
    if version < FORMAT_VERSION:
        with database:
            database.executescript(f"BEGIN; {'' if version else _TABLES} {_SINCE_FORMAT_3}")
            if version:
                _move_curves_to_files(database, home)
                database.execute(_KEEP_FIRST_RULES, (f"{ID_PREFIX}%",))
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    if not database.execute("PRAGMA auto_vacuum").fetchone()[0]:
        database.executescript("PRAGMA auto_vacuum = FULL; VACUUM")  # Deleting shrinks the file.


def _move_curves_to_files(database: sqlite3.Connection, home: Home) -> None:
    for run_id, owner in database.execute("SELECT id, owner FROM runs").fetchall():
        rows = database.execute("SELECT * FROM points WHERE run = ? ORDER BY epoch", (run_id,))
        while points := rows.fetchmany(10_000):
            home.curve(run_id).write(cast(list[Point], points))
        sync(home.curve(run_id).path)
        database.execute("INSERT INTO sizes VALUES (?, ?, ?)", (run_id, owner, home.size(run_id)))
    sync(home.curves)
    database.execute("DROP TABLE points")
