"""Where the uploaded tables that a spec may name are. Each is a folder named by its id.

A spec is validated with a `TableFolder` as Pydantic's `context`, and keeps it.
"""

import re
import secrets
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from mlplab.errors import NotFoundError, WrongStateError
from mlplab.messages import Message
from mlplab.spec.reading import show
from mlplab.spec.tables import Table

ID_PREFIX = "table-"
ID_PATTERN = ID_PREFIX + "[0-9a-f]{12}"
DESCRIPTION = "table.json"


@dataclass(frozen=True)
class TableFolder:
    root: Path

    def folder_of(self, table_id: str) -> Path:
        if not re.fullmatch(ID_PATTERN, table_id):
            raise missing_table(table_id)
        return self.root / table_id

    def get(self, table_id: str) -> Table:
        file = self.folder_of(table_id) / DESCRIPTION
        try:
            facts = file.stat()
            return _read(file, (facts.st_mtime_ns, facts.st_size))
        except (OSError, ValidationError):
            if not file.parent.is_dir():
                raise missing_table(table_id) from None
            raise WrongStateError(Message("table-description-damaged", table=table_id)) from None


@lru_cache(maxsize=64)
def _read(file: Path, version: tuple[int, int]) -> Table:
    """`version` is only for the cache: deleting a table's rows rewrites its description."""
    return Table.model_validate_json(file.read_bytes())


def new_table_id() -> str:
    return ID_PREFIX + secrets.token_hex(6)


def missing_table(table_id: str) -> NotFoundError:
    return NotFoundError(Message("no-such-table", table=show(table_id)))
