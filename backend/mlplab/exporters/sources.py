"""The package's own code as text, so that an export holds the very lines that were trained."""

import ast
import re
import textwrap
from functools import cache
from importlib.resources import files

_OWN_IMPORT = re.compile(r"^from mlplab\.(\w+\.)*", re.MULTILINE)


def text_of(path: str) -> str:
    return (files("mlplab") / path).read_text(encoding="utf-8")


def standing_alone(path: str) -> str:
    """A module that imports the package's others from the folder that it is put in."""
    return _OWN_IMPORT.sub("from ", text_of(path))


@cache
def definition(path: str, *names: str) -> str:
    """Of a class, function or constant, or with two names of a method. The file is not imported."""
    text = text_of(path)
    node: ast.AST = ast.parse(text)
    for name in names:
        node = next(each for each in ast.iter_child_nodes(node) if _name(each) == name)
    return textwrap.dedent(ast.get_source_segment(text, node, padded=True) or "")


def _name(node: ast.AST) -> str:
    return (
        ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", "")
    )


def indented(lines: list[str], levels: int) -> str:
    return textwrap.indent("\n".join(lines), "    " * levels)
