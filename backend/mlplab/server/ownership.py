"""A member of the class reaches only their own runs, sweeps and uploads. Others' do not exist."""

import json
import re
from typing import Annotated, Any, Literal

from fastapi import Depends
from fastapi.requests import HTTPConnection

from mlplab.spec.table_folder import (
    ID_PATTERN,
    missing_table,
)
from mlplab.store.database import Store, missing

_NAMES: dict[Literal["runs", "sweeps"], str] = {"runs": "run", "sweeps": "sweep"}


async def _member(connection: HTTPConnection) -> str:
    return str(connection.state.member)


Member = Annotated[str, Depends(_member)]
"""Empty for the server's owner."""


def require_own(connection: HTTPConnection) -> None:
    """Of all that the address names."""
    if not (member := connection.state.member):
        return
    store: Store = connection.app.state.lab.store
    path, query = connection.path_params, connection.query_params
    for kind, name in _NAMES.items():
        for key in filter(None, [path.get(f"{name}_id"), *query.getlist(name)]):
            if store.owner_of(kind, key) != member:
                raise missing(kind, key)
    require_own_tables(connection, path.get("table_id"))


def require_own_tables(connection: HTTPConnection, document: Any) -> None:
    """Wherever in a body one is named, and before a refusal could tell of its columns."""
    if member := connection.state.member:
        store: Store = connection.app.state.lab.store
        for table_id in set(re.findall(ID_PATTERN, json.dumps(document))):
            if store.owner_of("tables", table_id) != member:
                raise missing_table(table_id)
