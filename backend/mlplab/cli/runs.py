"""The commands that train and use a model. They are clients, so their runs show in the page."""

import codecs
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from mlplab.cli.serving import DataDirOption, HomeOption, read_settings
from mlplab.errors import BadInputError, PlainError
from mlplab.messages import Message

if TYPE_CHECKING:
    from mlplab.client import Client, Run

_INTERRUPTED = 130
STAGES = {
    "compiling": "Compiling the engine, which happens only once",
    "download": "Downloading {fraction:.0%}",
    "waiting": "Waiting for the result of another run of the same spec",
    "redoing": "Redoing the epochs whose weights were lost",
}

RunArgument = Annotated[str, Argument(help="The run's id.")]
JsonOption = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def train(
    spec: Annotated[
        Path | None,
        Argument(
            help="A spec, or PyTorch code to read one from.", show_default="one that suits --data"
        ),
    ] = None,
    data: Annotated[Path | None, Option(help="A table to upload and train on.")] = None,
    target: Annotated[str | None, Option(help="Its column to predict.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Train a network. Exits with 0 only if the run finished; Ctrl-C stops it and keeps it."""
    if not (spec or data) or bool(data) != bool(target):
        raise BadInputError(Message.of("Give a spec file, or --data with --target, or all three."))
    text = _text_of(spec) if spec else None
    with _client(home, data_dir) as lab:
        source = None
        if data:
            table = lab.upload(data)
            source = {"name": table.id, "target": target}
            _say(*table.notes)
        document, notes = (
            lab.import_text(text, source) if text is not None else (lab.suggest(source or {}), [])
        )
        _say(*notes, *lab.warnings(document))
        run, code = lab.submit(document), 0
        try:
            _show_progress(lab, run)
        except KeyboardInterrupt:
            lab.stop(run)
            code = _INTERRUPTED
        run = lab.get(run)
    print(run.model_dump_json() if as_json else _summary(run))
    _say(*filter(None, [run.warning, run.error]))
    raise typer.Exit(code or int(run.status != "finished"))


def predict(
    run: RunArgument,
    file: Annotated[Path, Argument(help="A table, JSON rows or a PNG.")],
    output: Annotated[Path | None, Option("--output", "-o", show_default="standard output")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Print a table as CSV with the predictions added, or else one prediction for each line."""
    from mlplab.spec.reading import read_json
    from mlplab.tables.writing import write_csv

    rows: Any = file
    if file.suffix.lower() == ".json":
        rows = read_json(_read(file))
        rows = rows.get("rows") if isinstance(rows, dict) else rows
    with _client(home) as lab:
        answer = lab.predict(run, rows if isinstance(rows, Path | list) else [])
        if as_json:
            content = answer.model_dump_json().encode() + b"\n"
        elif file.suffix.lower() in (".json", ".png"):
            content = write_csv([each] for each in answer.predictions)
        else:
            content = lab.predict_into(run, file)
    _say(*answer.notes)
    if output:
        _write(output, content)
    else:
        sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))


def export(
    run: RunArgument,
    format: Annotated[Literal["pytorch", "onnx", "tensorboard", "csv"], Option()] = "pytorch",
    rows: Annotated[
        bool, Option("--rows", help="Put an uploaded table's rows in the PyTorch zip.")
    ] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", show_default="named after the run")
    ] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Save a run as a zip, or its metrics as CSV, and print the file's name."""
    from mlplab.schemas.results import export_name

    with _client(home, data_dir) as lab:
        content = lab.export(run, format, rows=rows)
    _write(path := output or Path(export_name(run, format)), content)
    print(json.dumps({"file": str(path), "bytes": len(content)}) if as_json else path)


def _client(home: Path | None, data_dir: Path | None = None) -> "Client":
    from mlplab.client import Client

    settings = read_settings(home=home, data_dir=data_dir)
    return Client(home=settings.home, data_dir=settings.data_dir, workers=settings.workers or 1)


def _show_progress(lab: "Client", run: "Run") -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bars:
        bar = bars.add_task("Starting", total=run.spec["train"]["epochs"])
        training = "Training"
        for event in lab.messages(run):
            if points := event.get("points"):
                training = f"Validation loss {points[-1]['val_loss']:.4g}"
                bars.update(bar, description=training, completed=points[-1]["epoch"])
            elif stage := event.get("stage"):
                bars.update(bar, description=STAGES.get(stage, training).format_map(event))


def _summary(run: "Run") -> str:
    scores = ((name, value) for name, value in run.test or () if value is not None)
    lines = [f"Run {run.id}: {run.status} after {run.epoch:,} epochs"]
    return "\n".join([*lines, *(f"test {name}: {value:.6g}" for name, value in scores)])


def _say(*notes: str) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise BadInputError(Message.of(f"Cannot read {file}: {error.strerror}.")) from None


def _text_of(file: Path) -> str:
    import chardet

    content = _read(file)
    return content.decode(chardet.detect(content)["encoding"] or "utf-8", errors="replace")


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise PlainError(Message.of(f"Cannot write {file}: {error.strerror}.")) from None
