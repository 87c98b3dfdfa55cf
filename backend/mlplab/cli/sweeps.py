"""The command that compares settings over several seeds."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from mlplab.cli.runs import INTERRUPTED, JsonOption, open_client, say, text_of
from mlplab.cli.serving import DataDirOption, HomeOption
from mlplab.errors import BadInputError
from mlplab.messages import Message

if TYPE_CHECKING:
    from mlplab.schemas.sweep import Group


def sweep(
    spec: Annotated[Path, Argument(help="A spec, or PyTorch code to read one from.")],
    vary: Annotated[
        list[str] | None,
        Option(help="A setting and its values, as width=8,64 or train.lr=0.01,0.1. Repeatable."),
    ] = None,
    seeds: Annotated[int, Option(help="Runs for each combination of values.")] = 5,
    by: Annotated[Literal["loss", "accuracy"], Option(help="What decides the best.")] = "loss",
    name: Annotated[str | None, Option(help="To find it by in the page.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Compare settings over several seeds. Ctrl-C stops it, and judges the runs that ended."""
    settings, text = _settings(vary or []), text_of(spec)
    with open_client(home, data_dir) as lab:
        document, notes = lab.import_text(text)
        say(*notes)
        started, code = lab.submit_sweep(document, settings, seeds, by=by, name=name), 0
        try:
            ended = lab.wait_for_sweep(started)
        except KeyboardInterrupt:
            ended, code = lab.stop_sweep(started), INTERRUPTED
    if as_json:
        print(ended.model_dump_json())
    else:
        rows = ("; ".join(filter(None, _facts(group))) for group in ended.groups)
        print(f"Sweep {ended.id}: {ended.status}", *rows, ended.summary or "", sep="\n")
    say(*ended.notes, *filter(None, [ended.error]))
    raise typer.Exit(code or int(ended.status != "finished"))


def _settings(options: list[str]) -> dict[str, list[Any]]:
    settings: dict[str, list[Any]] = {}
    for option in options:
        path, _, values = (part.strip() for part in option.partition("="))
        if not (path and values):
            raise BadInputError(Message.of("--vary takes a setting and its values, as width=8,64."))
        if path in settings:
            raise BadInputError(Message("plan-setting-twice", setting=path))
        settings[path] = [_value(word.strip()) for word in values.split(",")]
    return settings


def _value(word: str) -> Any:
    """A number where it is one, such as .5, which JSON does not know."""
    for read in (int, float):
        with suppress(ValueError):
            if abs(number := read(word)) < float("inf"):
                return number
    return {"true": True, "false": False, "null": None}.get(word.lower(), word)


def _facts(group: "Group") -> Iterator[str | None]:
    yield group.label
    if group.mean is not None:
        yield f"loss {group.mean:.3g}"
    if group.accuracy is not None:
        yield f"accuracy {group.accuracy:.1%}"
    if group.diverged:
        yield f"diverged in {group.diverged} of {group.counted}"
    yield group.verdict
