"""Weka's ARFF, which declares its columns above rows of comma-separated cells."""

import re
from collections.abc import Iterator

from mlplab.errors import BadInputError
from mlplab.messages import Message

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)", re.IGNORECASE)
_CELL = re.compile(rf"(?:^|,)\s*({_QUOTED}|[^,]*)")


def is_arff(lines: list[str]) -> bool:
    return next((text for _, text in _meant(lines)), "").lower().startswith("@relation")


def records(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The header and then the rows, each with its line."""
    names, rest = [], _meant(lines)
    for line, text in rest:
        if found := _ATTRIBUTE.match(text):
            names.append(_unquoted(found[1]))
        elif text.lower().startswith("@data"):
            yield line, names
            break
    else:
        raise BadInputError(Message("only-a-header"))
    for line, text in rest:
        if text.startswith("{"):
            raise BadInputError(Message("sparse-arff", line=str(line)))
        yield line, list(map(_unquoted, _CELL.findall(text)))


def _meant(lines: list[str]) -> Iterator[tuple[int, str]]:
    texts = enumerate(map(str.strip, lines), start=1)
    return ((line, text) for line, text in texts if text and not text.startswith("%"))


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\""
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if is_quoted else cell
