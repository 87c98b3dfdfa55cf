"""Where this process finds the uploaded tables that specs name. Each is a folder of its id."""

import re
import secrets
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from mlplab.errors import NotFoundError, WrongStateError
from mlplab.spec.reading import show
from mlplab.spec.tables import Table

ID_PREFIX = "table-"
ID_PATTERN = ID_PREFIX + "[0-9a-f]{12}"
DESCRIPTION = "table.json"

_root: Path | None = None


def use(root: Path) -> None:
    global _root
    _root = root
    table.cache_clear()


def new_id() -> str:
    return ID_PREFIX + secrets.token_hex(6)


def folder(table_id: str) -> Path:
    if _root is None or not re.fullmatch(ID_PATTERN, table_id):
        raise missing(table_id)
    return _root / table_id


@lru_cache(maxsize=64)
def table(table_id: str) -> Table:
    try:
        return Table.model_validate_json((folder(table_id) / DESCRIPTION).read_bytes())
    except (OSError, ValidationError):
        if not folder(table_id).is_dir():
            raise missing(table_id) from None
        raise WrongStateError(
            f"The description of the table {table_id} is damaged. "
            "Delete it, and upload the file again."
        ) from None


def missing(table_id: str) -> NotFoundError:
    return NotFoundError(
        f"There is no uploaded table {show(table_id)} on this server. Upload the file again."
    )
