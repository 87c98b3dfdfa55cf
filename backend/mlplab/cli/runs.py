"""The commands that train and use a model. They are clients, so their runs show in the page."""

import codecs
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from mlplab.cli.serving import DataDirOption, HomeOption, read_settings
from mlplab.errors import BadInputError, PlainError
from mlplab.messages import Message

if TYPE_CHECKING:
    from mlplab.client import Client, Run
    from mlplab.schemas.report import Report
    from mlplab.schemas.results import Prediction

INTERRUPTED = 130
STAGES = {
    "compiling": "Compiling the engine, which happens only once",
    "download": "Downloading {fraction:.0%}",
    "waiting": "Waiting for the result of another run of the same spec",
    "redoing": "Redoing the epochs whose weights were lost",
}

RunArgument = Annotated[str, Argument(help="The run's id.")]
JsonOption = Annotated[bool, Option("--json", help="Print the result as JSON.")]

_READING = "Reading a table's file (what is left out is worked out)"
Sheet = Annotated[str | None, Option(help="A workbook's sheet.", rich_help_panel=_READING)]
Encoding = Annotated[str | None, Option(help="Such as gbk.", rich_help_panel=_READING)]
Separator = Annotated[str | None, Option(help="Between the cells.", rich_help_panel=_READING)]
SkipRows = Annotated[int | None, Option(help="Above the table.", rich_help_panel=_READING)]
Header = Annotated[
    Literal["yes", "no"] | None,
    Option(help="Whether the first row names the columns.", rich_help_panel=_READING),
]
Decimal = Annotated[
    Literal[".", ","] | None, Option(help="The decimal mark.", rich_help_panel=_READING)
]
DateOrder = Annotated[
    Literal["dmy", "mdy", "ymd"] | None,
    Option(help="Settles 01/02/2024.", rich_help_panel=_READING),
]
Century = Annotated[
    Literal["1900", "2000"] | None, Option(help="Of two-digit years.", rich_help_panel=_READING)
]
Na = Annotated[
    Literal["missing", "value"] | None, Option(help="NA among words.", rich_help_panel=_READING)
]


def train(
    context: typer.Context,
    spec: Annotated[
        Path | None,
        Argument(
            help="A spec, or PyTorch code to read one from.", show_default="one that suits --data"
        ),
    ] = None,
    data: Annotated[Path | None, Option(help="A table to upload and train on.")] = None,
    target: Annotated[str | None, Option(help="Its column to predict.")] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    separator: Separator = None,
    skip_rows: SkipRows = None,
    header: Header = None,
    decimal: Decimal = None,
    date_order: DateOrder = None,
    century: Century = None,
    na: Na = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Train a network. Exits with 0 only if the run finished; Ctrl-C stops it and keeps it."""
    if not (spec or data) or bool(data) != bool(target):
        raise BadInputError(Message.of("Give a spec file, or --data with --target, or all three."))
    text = text_of(spec) if spec else None
    with open_client(home, data_dir) as lab:
        source = None
        if data:
            table = lab.upload(data, **_reading(context))
            source = {"name": table.id, "target": target}
            say(*table.notes)
        document, notes = (
            lab.import_text(text, source) if text is not None else (lab.suggest(source or {}), [])
        )
        say(*notes, *lab.warnings(document))
        run, code = lab.submit(document), 0
        try:
            _show_progress(lab, run)
        except KeyboardInterrupt:
            lab.stop(run)
            code = INTERRUPTED
        run = lab.get(run)
        leaks = lab.leaks(run.spec)
        print(run.model_dump_json() if as_json else "\n".join([*_summary(lab, run), *leaks]))
    say(*filter(None, [run.warning, run.error]))
    raise typer.Exit(code or int(run.status != "finished"))


def predict(
    context: typer.Context,
    run: RunArgument,
    file: Annotated[Path, Argument(help="A table, JSON rows or a PNG.")],
    output: Annotated[Path | None, Option("--output", "-o", show_default="standard output")] = None,
    intervals: Annotated[
        bool, Option("--intervals", help="Add the ends of a regression's 90% interval.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Add a baseline, and each column's share in the prediction.")
    ] = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    separator: Separator = None,
    skip_rows: SkipRows = None,
    header: Header = None,
    decimal: Decimal = None,
    date_order: DateOrder = None,
    century: Century = None,
    na: Na = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Print a table as CSV with the predictions added, or else one prediction for each line."""
    from mlplab.spec.reading import read_json
    from mlplab.tables.writing import write_csv

    reading = _reading(context)
    rows: Any = file
    if file.suffix.lower() == ".json":
        rows = read_json(_read(file))
        rows = rows.get("rows") if isinstance(rows, dict) else rows
    rows = rows if isinstance(rows, Path | list) else []
    as_table = not as_json and file.suffix.lower() not in (".json", ".png")
    with open_client(home) as lab:
        answer = lab.predict(run, rows, explain=explain and not as_table, **reading)
        if as_json:
            content = answer.model_dump_json().encode() + b"\n"
        elif as_table:
            content = lab.predict_into(run, file, intervals=intervals, explain=explain, **reading)
        else:
            content = write_csv(_lines(answer, intervals))
    say(*answer.notes)
    if output:
        _write(output, content)
    else:
        sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))


def _lines(answer: "Prediction", intervals: bool) -> Iterator[list[object]]:
    """With a header only where there are reasons, whose columns need their names."""
    from mlplab.tables.writing import INTERVAL_NAMES, reason_names

    ends, baseline = answer.intervals if intervals else None, answer.baseline
    if answer.reasons:
        yield ["predicted", *(INTERVAL_NAMES if ends else ()), *reason_names(answer.reasons[0])]
    for at, prediction in enumerate(answer.predictions):
        line: list[object] = [prediction, *(ends[at] if ends else ())]
        if answer.reasons:
            line.append(baseline[at] if isinstance(baseline, list) else baseline)
            line += answer.reasons[at].values()
        yield line


def threshold(
    run: RunArgument,
    value: Annotated[
        float | None, Argument(help="From 0 to 1.", show_default="leave it as it is")
    ] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Print or set the probability from which the second of two labels is predicted."""
    with open_client(home) as lab:
        found = lab.get(run) if value is None else lab.set_threshold(run, value)
    if found.threshold is None:
        raise BadInputError(Message("threshold-needs-two-classes"))
    print(found.model_dump_json() if as_json else found.threshold)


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

    with open_client(home, data_dir) as lab:
        content = lab.export(run, format, rows=rows)
    _write(path := output or Path(export_name(run, format)), content)
    print(json.dumps({"file": str(path), "bytes": len(content)}) if as_json else path)


def _reading(context: typer.Context) -> dict[str, Any]:
    """The reading options that the command was given."""
    from mlplab.spec.tables import Reading

    given = context.params.items()
    return {key: value for key, value in given if key in Reading.model_fields and value is not None}


def open_client(home: Path | None, data_dir: Path | None = None) -> "Client":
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


def _summary(lab: "Client", run: "Run") -> Iterator[str]:
    yield f"Run {run.id}: {run.status} after {run.epoch:,} epochs"
    yield from (f"test {name}: {value:.6g}" for name, value in run.test or () if value is not None)
    if run.test and run.rare_labels and run.spec["data"].get("target"):
        yield from _rare_classes(run, lab.report(run))


def _rare_classes(run: "Run", report: "Report") -> Iterator[str]:
    if report.measure == "average_precision":
        score = report.score
        yield f"test average precision: {score.value:.3g} ({score.low:.3g} to {score.high:.3g})"
    if run.threshold is not None:
        origin = ", chosen on the validation rows" * (run.threshold == run.chosen_threshold)
        yield f"threshold: {run.threshold:.6g}{origin} (the accuracy above is at 0.5)"
    for each in report.classes:
        if each.is_rare:
            figures = {"precision": each.precision, "recall": each.recall}
            known = (
                f", {name} {value:.3g}" for name, value in figures.items() if value is not None
            )
            yield f"rare class {each.label}: {each.rows:,} test rows{''.join(known)}"


def say(*notes: str) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise BadInputError(Message.of(f"Cannot read {file}: {error.strerror}.")) from None


def text_of(file: Path) -> str:
    import chardet

    content = _read(file)
    return content.decode(chardet.detect(content)["encoding"] or "utf-8", errors="replace")


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise PlainError(Message.of(f"Cannot write {file}: {error.strerror}.")) from None
