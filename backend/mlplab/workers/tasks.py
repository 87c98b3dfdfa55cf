"""What the server can have a helper process do. Each function imports its libraries only there."""

import pickle
from pathlib import Path

from mlplab.schemas.report import Report
from mlplab.schemas.results import Point, Understood
from mlplab.schemas.run import Run
from mlplab.schemas.sweep import GroupResult, Outcome
from mlplab.spec.data import Data
from mlplab.spec.plan import Measure
from mlplab.spec.tables import Reading
from mlplab.store.home import ModelFiles
from mlplab.workers.payload import Payload


def ingest(folder: Path, file: str, reading: Reading) -> None:
    from mlplab.tables.ingest import ingest

    ingest(folder, folder.name, file, reading)


def read_rows(sent: Payload, data: Data, file: Reading | None) -> Payload:
    from mlplab.tables.to_predict import read_file_rows, read_json_rows

    rows = read_file_rows(sent.read(), data, file) if file else read_json_rows(sent.read(), data)
    return sent.followed_by(pickle.dumps(rows))


def understand(sent: Payload, data: Data, file: Reading | None) -> Understood:
    from mlplab.tables.understood import understand

    return understand(sent.read(), data, file)


def add_predictions(
    sent: Payload, data: Data, file: Reading, answer: Payload, intervals: bool
) -> tuple[Payload, str]:
    """Gives the new file and the suffix of its name."""
    from mlplab.tables.with_predictions import with_predictions

    rows = answer.unpickled()
    rows = rows if intervals else rows._replace(intervals=None)
    content, suffix = with_predictions(sent.read(), data, file, rows)
    return answer.followed_by(content), suffix


def judge(groups: list[dict[int, Outcome]], by: Measure = "loss") -> list[GroupResult]:
    from mlplab.analysis.verdict import judge

    return judge(groups, by)


def report(run: Run, weights: Path, image_root: Path) -> Report:
    from mlplab.analysis.report import report

    return report(run, weights, image_root)


def export_pytorch(to: Path, run: Run, weights: Path, image_root: Path, rows: bool) -> Payload:
    from mlplab.exporters.archives import pytorch

    epochs = run.spec.train.epochs if run.status == "finished" else run.epoch
    return Payload(to, pytorch(run.spec, weights, run.threshold, epochs or 1, image_root, rows))


def export_onnx(to: Path, run: Run, weights: Path) -> Payload:
    from mlplab.exporters.archives import onnx

    return Payload(to, onnx(run.spec, weights, run.threshold))


def export_tensorboard(to: Path, run: Run, files: ModelFiles, points: list[Point]) -> Payload:
    from mlplab.exporters.archives import tensorboard

    return Payload(to, tensorboard(run.spec, *files, points, run.weights_epoch or 0))
