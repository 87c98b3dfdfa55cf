"""Tells what kind of text was pasted, and hands it to its reader."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from mlplab.errors import BadInputError
from mlplab.importers import playground_link
from mlplab.importers.torch_text import read_torch
from mlplab.messages import Message
from mlplab.schemas.imported import Control, Imported
from mlplab.spec import limits
from mlplab.spec.data import Data
from mlplab.spec.experiment import Spec
from mlplab.spec.reading import read_json, refuse
from mlplab.spec.table_folder import TableFolder


def import_text(
    text: str,
    data: Data | None = None,
    tables: TableFolder | None = None,
    check: Callable[[Any], object] = id,
) -> Imported:
    """`check` may refuse the spec's JSON before it is validated."""
    notes: list[Message] = []
    hide: list[Control] = []
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        document = read_json(text.encode(errors="replace"))
    elif len(text) > limits.IMPORT_CHARACTERS:  # A spec has its own limits.
        raise BadInputError(Message("import-too-long", most=limits.IMPORT_CHARACTERS))
    elif (values := playground_link.link_values(text)) is not None:
        document = playground_link.read_link(values, notes)
        hide = playground_link.hidden_controls(values)
    else:
        document = read_torch(text, data, notes)
    if data:
        document["data"] = data.model_dump()
    check(document)
    try:
        spec = Spec.model_validate(document, context=tables)
    except ValidationError as error:
        raise BadInputError(refuse(error.errors(), document).detail) from None
    return Imported(spec=spec, notes=list(dict.fromkeys(notes)), hide=hide)
