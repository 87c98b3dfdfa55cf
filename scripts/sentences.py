"""Finds every sentence that the server can say, so that the page must translate each."""

import ast
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "backend" / "mlplab"

# These speak only in a terminal or in code.
_UNSEEN = re.compile(
    r"^(cli|client|engine/native)/|/shipped/|_code\.py"
    r"|(serving|on_demand|app|lessons|catalog|blanks)\.py"
)
_NOT_FOR_USERS = {
    "Field",
    "Query",
    "warning",
    "exception",
    "compile",
    "execute",
    "executemany",
    "send",
}
_WORDS = re.compile(r"[a-z,.:] [A-Za-z]{2}|[a-z]{2}[,:]? [{\d]|\} [a-z]{2}|^[A-Z][a-z]+( .*)?\.$")
_SQL = re.compile(r"\b(SELECT|WHERE|INSERT|PRAGMA|AND|ORDER)\b")
# A field's name or another message, with which a text may start.
_LEAD = re.compile(r"^([a-z_]+|rows\[\{\}\](\.\S+)?|\{\}): (?!line)|^\{\} ?(?=[A-Z])")
_NO_SENTENCE = re.compile(
    r"(for|if|while|match|member|column|predicted|probability of) \{.*|\{\} (on \{\}|sweep)"
    r"|\(\{\} layer\)|, at \{\}|Input should|It must|Refused,.*|dict\[.*|.*\|.*"
)


def sentences() -> list[str]:
    """Templates, in which {0} and {1} stand for values."""
    found = set()
    for file in PACKAGE.rglob("*.py"):
        if not _UNSEEN.search(file.relative_to(PACKAGE).as_posix()):
            for text in _texts(ast.parse(file.read_text(encoding="utf-8"))):
                if not _SQL.search(text):
                    parts = re.split(r"(?<=[.?]) +", text.strip())
                    parts = [_LEAD.sub("", part) for part in parts]
                    found |= {_numbered(part) for part in parts if _is_sentence(part)}
    return sorted(found)


def _is_sentence(text: str) -> bool:
    return bool(_WORDS.search(text)) and not _NO_SENTENCE.fullmatch(text)


def _texts(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():  # A docstring, or a word to developers.
            return
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _NOT_FOR_USERS:
            return
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(
                str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts
            )
            for part in parts:
                yield from _texts(part.value) if isinstance(part, ast.FormattedValue) else ()
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)


def _numbered(template: str) -> str:
    numbers = itertools.count()
    return re.sub(r"\{\}", lambda _: f"{{{next(numbers)}}}", template)
