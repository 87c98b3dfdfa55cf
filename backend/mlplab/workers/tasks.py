"""What the server can have a helper process do. Each function imports its libraries only there."""

import pickle
from pathlib import Path

from mlplab.schemas.report import Report
from mlplab.schemas.results import Point
from mlplab.schemas.run import Run
from mlplab.schemas.sweep import GroupResult, Outcome
from mlplab.spec.data import Data
from mlplab.spec.experiment import Spec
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


def add_predictions(sent: Payload, data: Data, file: Reading, answer: Payload) -> Payload:
    from mlplab.tables.with_predictions import with_predictions

    return answer.followed_by(with_predictions(sent.read(), data, file, answer.unpickled()))


def judge(groups: list[dict[int, Outcome]]) -> list[GroupResult]:
    from mlplab.analysis.verdict import judge

    return judge(groups)


def report(spec: Spec, weights: Path, image_root: Path) -> Report:
    from mlplab.analysis.report import report

    return report(spec, weights, image_root)


def export_pytorch(to: Path, run: Run, weights: Path, image_root: Path, rows: bool) -> Payload:
    from mlplab.exporters.archives import pytorch

    epochs = run.spec.train.epochs if run.status == "finished" else run.epoch
    return Payload(to, pytorch(run.spec, weights, epochs or 1, image_root, rows))


def export_onnx(to: Path, spec: Spec, weights: Path) -> Payload:
    from mlplab.exporters.archives import onnx

    return Payload(to, onnx(spec, weights))


def export_tensorboard(to: Path, run: Run, files: ModelFiles, points: list[Point]) -> Payload:
    from mlplab.exporters.archives import tensorboard

    return Payload(to, tensorboard(run.spec, *files, points, run.weights_epoch or 0))
