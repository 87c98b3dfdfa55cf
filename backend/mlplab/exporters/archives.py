"""The zips that a run is exported as. A helper process makes them."""

import io
import json
import logging
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import torch
from torch import Tensor

from mlplab.data.loading import Datasets
from mlplab.data.table_inputs import TableInputs
from mlplab.engine.model import Model
from mlplab.engine.timeline import Timeline
from mlplab.exporters.model_code import model_code
from mlplab.exporters.prepare_code import prepare_code
from mlplab.exporters.sources import standing_alone, text_of
from mlplab.exporters.train_code import train_code
from mlplab.schemas.results import Point
from mlplab.spec.data import UploadData
from mlplab.spec.experiment import Spec
from mlplab.spec.problem import Label, Source
from mlplab.spec.tables import Reading, Style
from mlplab.tables import blanks

Files = dict[str, str | bytes]

_PREDICTOR = [
    *(f"exporters/shipped/{name}.py" for name in ("predict", "rows")),
    *(f"tables/{name}.py" for name in ("cells", "precedent", "ambiguity", "spelling", "formulas")),
]


def pytorch(
    spec: Spec,
    weights: Path,
    threshold: float | None,
    epochs: int,
    image_root: Path,
    with_rows: bool,
) -> bytes:
    model, data = Model.load(spec, weights, threshold), spec.data
    fitted = {name.rpartition(".")[2]: each for name, each in model.prepare.named_buffers()}
    fitted |= dict(model.target_scale.named_buffers(prefix="target"))
    files: Files = {
        "README.md": text_of("exporters/shipped/pytorch.md"),
        "model.py": model_code(spec),
        "train.py": train_code(spec, epochs),
        "prepare.py": prepare_code(data),
        **{Path(path).name: standing_alone(path) for path in _PREDICTOR},
        "weights.pt": _saved({f"layers.{k}": v for k, v in model.network.state_dict().items()}),
        "prepare.pt": _saved({name.replace(".", "_"): each for name, each in fitted.items()}),
        "columns.json": description(model),
        "spec.json": spec.model_dump_json(indent=2),
    }
    if with_rows or not isinstance(data, UploadData):
        rows = Datasets(image_root, torch.device("cpu")).get(data)
        splits = {"train": rows.train, "val": rows.val, "test": rows.test}
        files["data.pt"] = _saved({"x": rows.raw, "y": rows.targets, **splits})
    return _zipped(files)


def onnx(spec: Spec, weights: Path, threshold: float | None) -> bytes:
    model, problem = Model.load(spec, weights, threshold).eval(), spec.data.problem
    width = problem.inputs if problem.picture else len(problem.columns)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        program = torch.onnx.export(
            model,
            (torch.zeros(2, width, dtype=model.prepare.precision),),
            input_names=["raw"],
            output_names=["probabilities" if problem.labels else "value"],
            dynamic_shapes=({0: "batch"},),
            external_data=False,
            verbose=False,
        )
    assert program
    proto = program.model_proto
    graph = proto.graph
    # The exporter notes where in the source each node came from, with this machine's paths.
    values = (*graph.input, *graph.output, *graph.value_info, *graph.initializer)
    parts: list[Any] = [proto, graph, *graph.node, *values]
    for part in parts:
        part.ClearField("metadata_props")
    if threshold is not None:
        proto.metadata_props.add(key="threshold", value=str(threshold))
    return _zipped(
        {
            "README.md": text_of("exporters/shipped/onnx.md"),
            "model.onnx": proto.SerializeToString(),
            "columns.json": description(model),
        }
    )


def tensorboard(
    spec: Spec, weights: Path, snapshots: Path, points: list[Point], epoch: int
) -> bytes:
    """`epoch` is that of the weights."""
    from torch.utils.tensorboard import SummaryWriter

    timeline = Timeline(Model.load(spec, weights))
    timeline.load(snapshots)
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        with SummaryWriter(folder, max_queue=100_000) as writer:
            for point in points:
                for key, value in point.items():
                    if key != "epoch" and value is not None:
                        split, measure = key.split("_")
                        writer.add_scalar(f"{measure}/{split}", value, point["epoch"])
            for step, snapshot in sorted({**timeline.snapshots, epoch: timeline.now()}.items()):
                for name, values in timeline.restored(snapshot).network.named_parameters():
                    writer.add_histogram(name, values.nan_to_num(0, 0, 0).clamp(-1e19, 1e19), step)
            writer.add_graph(
                timeline.model.network.eval(), torch.zeros(2, spec.data.problem.inputs)
            )
        (events,) = Path(folder).iterdir()
        # Its own name holds this machine's.
        return _zipped({"events.out.tfevents.0.mlplab": events.read_bytes()})


def description(model: Model) -> str:
    """`columns.json`."""
    data, problem = model.spec.data, model.problem
    is_upload = isinstance(data, UploadData)
    reading = data.table.reading if isinstance(data, UploadData) else Reading()
    sources = problem.sources or [Source(name=name) for name in problem.columns]
    learnt = _learnt_levels(model)
    trained = data.table.columns if isinstance(data, UploadData) else []
    styles = {column.name: column.style for column in trained}
    columns = [
        {
            "name": each.name,
            "kind": each.kind,
            "levels": learnt.get(each.name, []),
            "is_text": any(isinstance(level, str) for level in each.levels),
            "blanks_that_are_levels": [mark for mark in blanks.ANYWHERE if mark in each.levels],
            **styles.get(each.name, Style()).model_dump(),
        }
        for each in sources
    ]
    about = {
        "task": problem.task,
        "target": getattr(data, "target", None),
        "labels": problem.labels,
        "threshold": model.threshold,
        "columns": columns,
        "precision": str(model.prepare.precision).removeprefix("torch."),
        "picture": problem.picture and problem.picture.model_dump(),
        "takes_blanks": is_upload,
        "blanks": blanks.ANYWHERE,
        "blanks_among_numbers": blanks.AMONG_VALUES,
        "decimal": reading.decimal,
        "date_order": reading.date_order,
        "separator": reading.separator,
    }
    return json.dumps(about, ensure_ascii=False, indent=2)


def _learnt_levels(model: Model) -> dict[str, list[Label | None]]:
    """A level that the model cannot tell from an unseen one is left out: it may name a person."""
    learnt = {}
    for inputs in (each for each in model.modules() if isinstance(each, TableInputs)):
        for at, start in zip(inputs.category_columns, inputs.level_starts, strict=True):
            source = model.problem.sources[at]
            _, unseen, *slots = inputs.slot_of_level[start:][: len(source.levels) + 2].tolist()
            pairs = zip(source.levels, slots, strict=True)
            learnt[source.name] = [None if slot == unseen else level for level, slot in pairs]
    return learnt


def _saved(tensors: dict[str, Tensor]) -> bytes:
    content = io.BytesIO()
    torch.save(tensors, content)
    return content.getvalue()


def _zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in files.items():
            archive.writestr(name, part)
    return content.getvalue()
