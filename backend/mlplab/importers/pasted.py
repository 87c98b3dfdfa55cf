"""From text as it was pasted to a syntax tree, also where a blog has lost its layout."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

from mlplab.errors import BadInputError
from mlplab.importers.symbols import too_long
from mlplab.messages import Message
from mlplab.spec.reading import show

_LOOK_ALIKES = str.maketrans("\xa0\u3000“”‘’（），：＝", "  \"\"''(),:=", "\u200b\ufeff\0")
_NOT_CODE = r"(?m)^ *(?:```.*|[%!]\w.*|In ?\[\d*\]:)$|^(?:>>>|\.\.\.) ?"
_NAME = r"[A-Za-z_][\w.]{0,60}"
_START = re.compile(
    rf"(?P<word>class|def|return)\s|\b(?P<header>for|if|while)\s"
    rf"|{_NAME}(?:\s?,\s?{_NAME}){{0,9}}\s{{0,9}}\+?=(?!=)|(?={_NAME}\()",
    re.ASCII,
)
_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\d[\d.]*(?:e-?\d+)?|\w+|\n|\S""")
_GLUED_IMPORT = re.compile(r"import [\w. ,]{0,80}?\b(nn|F|np|pd|plt|optim|transforms)(?=[A-Za-z])")
_COMMENT_WORDS = re.compile(
    r"[^=]{0,80}?(?=self\.|nn\.|F\.|return |def |class |\w{1,40}\s?\+?=|\)\s)", re.ASCII
)
_GLUED_TARGET = re.compile(r"^\w+?(x|out)(\s?=[^=]{0,80}\(\1\))")
_LONGEST_STATEMENT = 4000
_MOST_UNREADABLE = 100


def clean(text: str) -> str:
    lines = "\n".join(text.encode(errors="replace").decode().translate(_LOOK_ALIKES).splitlines())
    return textwrap.dedent(re.sub(_NOT_CODE, "", lines)).strip()


def parse(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of backslashes in Windows paths.
            return ast.parse(code)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return None


def is_printed(text: str) -> bool:
    return bool(re.search(r"\([\w-]{1,60}\): (\d+ x )?\w+\(", text))


def printed_calls(text: str) -> Iterator[tuple[str, bool]]:
    """Each module of `print(model)` in order, and whether it only holds others."""
    at = 0
    while found := re.compile(r"(?:\b(\d{1,3}) x )?\b([A-Z]\w{0,60})\(").search(text, at):
        holds_others = bool(re.compile(r"\s*\([\w-]+\):").match(text, found.end()))
        times, at = int(found[1] or 1), found.end()
        if holds_others and times == 1:
            yield found[2], True
            continue
        at = _end_of_expression(text, found.start(2), one_call=True)
        call = text[found.start(2) : at]
        for _ in range(times):
            yield from printed_calls(call) if holds_others else [(call, False)]


def laid_out_anew(text: str) -> str:
    """Finds each statement, and indents those of a class's methods."""
    text = re.sub(r"#.*", "", text) if "\n" in text else _without_comments(text)
    lines: list[str] = []
    indent, owner, at, unreadable = "", "", 0, 0
    while start := _START.search(text, at):
        word, header = start["word"], start["header"]
        at = _end_of_expression(text, start.end(), is_header=bool(header))
        statement = text[start.start() : at].strip()
        if word == "class":
            owner, indent = statement[5:].partition("(")[0].strip(), ""
            lines += [f"{statement}:\n pass"] * bool(parse(f"{statement}: pass"))
        elif word == "def":
            is_method = bool(
                owner and re.search(r"\(\s*self", statement) and parse(f"{statement}: pass")
            )
            indent, owner = ("  ", owner) if is_method else ("", "")
            lines += [f" {statement}:\n  pass"] * is_method
        elif header:
            _require_harmless(statement, text[at : at + 200], is_in_method=bool(indent))
            if not indent and "epoch" in statement and parse(f"{statement}: pass"):
                lines.append(f"{statement}: pass")
                owner = ""
        elif word == "return":
            statement = _unglued(statement, lines)
            at = start.start() + len(statement)
            if parse(statement):
                lines.append(indent + statement if indent else statement[6:].strip())
            indent = ""
        elif parse(statement):
            indent = "" if f"{owner}(" in statement else indent
            owner = owner if indent else ""
            lines.append(indent + statement)
        elif indent or re.match(r"(torch\.)?nn\.(?!Sequential)", statement):
            raise BadInputError(Message("statement-invalid", statement=show(statement)))
        else:
            at = max(start.end(), text.find("(", start.start()) + 1 if not start[0] else 0)
            if (unreadable := unreadable + 1) > _MOST_UNREADABLE:
                raise too_long()
    return "\n".join(lines)


def _without_comments(line: str) -> str:
    """With no line break to end it, a comment is one statement, or words up to the next."""
    line, *rest = _GLUED_IMPORT.sub(r"\g<0>;", line).split("#")
    for part in map(str.lstrip, rest):
        code, words = _START.match(part), _COMMENT_WORDS.match(part)
        if code and not (code["word"] or code["header"]):
            part = part[_end_of_expression(part, code.end()) :].removeprefix(",")
        elif words:
            # Its last word may have run into the `x` of `x = relu(x)`.
            part = _GLUED_TARGET.sub(r"\1\2", part[words.end() :], count=1)
        line += f" {part}"
    return line


def _unglued(statement: str, lines: list[str]) -> str:
    """With no line break, the name that is returned runs into the next statement."""
    returned = re.match(r"(return\s+)(\w+)", statement)
    assigned = {line.split()[0] for line in lines[-50:]}
    if not returned or returned[2] in assigned:
        return statement
    known = max(filter(returned[2].startswith, assigned), key=len, default=None)
    return returned[1] + known if known else statement


def _require_harmless(header: str, after: str, *, is_in_method: bool) -> None:
    is_about_weights = re.search(r"modules\(|isinstance|bias is", header)
    adds_layers = re.search(r"(append\(|add_module\(|\+=).{0,30}nn\.", after)
    if (is_in_method or adds_layers) and not is_about_weights:
        raise BadInputError(Message("indentation-lost", header=show(header)))


def _end_of_expression(
    text: str, start: int, *, is_header: bool = False, one_call: bool = False
) -> int:
    depth, is_after_value, end = 0, False, min(len(text), start + _LONGEST_STATEMENT)
    for token in _TOKEN.finditer(text, start, end):
        first = token[0][0]
        is_value = first.isalnum() or first in "_'\""
        if not depth and (first in "\n:;#)]}" or (is_value and is_after_value and not is_header)):
            return token.start()
        depth += (first in "([{") - (first in ")]}")
        if one_call and not depth and first == ")":
            return token.end()
        is_after_value = is_value or first in ")]}"
    return end
