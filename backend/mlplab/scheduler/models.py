"""Using the model of a run. Helpers read and write the files, and a worker does the sums."""

import codecs
from collections.abc import AsyncIterator
from typing import cast

from mlplab.errors import BadInputError, WrongStateError
from mlplab.scheduler.lab import Lab, no_model
from mlplab.schemas.diagnosis import Case
from mlplab.schemas.report import Report
from mlplab.schemas.results import ExportFormat, Point, Prediction
from mlplab.schemas.run import Run
from mlplab.spec.tables import Reading
from mlplab.tables.writing import write_csv
from mlplab.workers import requests

_POINTS_FOR_THE_DOCTOR = 1000
_POINTS_FOR_TENSORBOARD = 20_000


async def predict(lab: Lab, run_id: str, content: bytes, file: Reading | None = None) -> Prediction:
    """`content` is JSON rows, unless `file` says how to read it."""
    if (run := lab.get(run_id)).status == "diverged":
        raise no_model(run)  # Its last snapshot is for looking at, not for use.
    data = run.spec.data
    if data.problem.picture:
        return await lab.consult(
            run_id, lambda model: requests.Classify(model, content, bool(file))
        )
    if file:
        rows = await lab.helpers.run("mlplab.tables.to_predict:read_file_rows", content, data, file)
    else:
        rows = await lab.helpers.run("mlplab.tables.to_predict:read_json_rows", content, data)
    return await lab.consult(run_id, lambda model: requests.Predict(model, rows))


async def predict_into(lab: Lab, run_id: str, content: bytes, file: Reading) -> bytes:
    data = lab.get(run_id).spec.data
    if data.problem.picture:
        raise BadInputError('format: "csv" is for tables, not pictures.')
    answer = await predict(lab, run_id, content, file)
    task = "mlplab.tables.with_predictions:with_predictions"
    return cast(bytes, await lab.helpers.run(task, content, data, file, answer))


async def report(lab: Lab, run_id: str) -> Report:
    run = lab.get(run_id)
    if not run.has_ended:
        raise WrongStateError("The test rows are scored when a run ends. Wait, or stop it.")
    if run.test is None:
        raise no_model(run)
    if run.spec.data.problem.picture:
        raise BadInputError("Baselines are for tables and points, not pictures.")
    lab.require_data(run.spec)
    arguments = (run.spec, lab.home.files(run_id).weights, lab.image_root)
    return cast(Report, await lab.helpers.run("mlplab.analysis.report:report", *arguments))


async def case_of(lab: Lab, run_id: str) -> Case:
    run, vitals = lab.get(run_id), None
    lab.require_data(run.spec)
    if run.weights_epoch is not None or (run.epoch and not run.has_ended):
        vitals = await lab.consult(run_id, requests.TakeVitals)
    points = lab.records.store.sampled_points(run, _POINTS_FOR_THE_DOCTOR)
    outcome = run.status if run.status in ("finished", "diverged") else None
    return Case(run.spec, points, outcome, vitals)


async def curve_as_csv(lab: Lab, run: Run) -> AsyncIterator[bytes]:
    yield write_csv([Point.__annotations__]).removeprefix(codecs.BOM_UTF8)
    async for part in lab.records.curve(run):
        yield write_csv(point.values() for point in part).removeprefix(codecs.BOM_UTF8)


async def export(lab: Lab, run_id: str, format: ExportFormat, with_rows: bool) -> bytes:
    """A zip. `with_rows` asks for an uploaded table's rows. A built-in set's are no secret."""
    run = lab.get(run_id)
    if not run.has_ended:
        raise WrongStateError("A model is exported once its run has ended. Wait, or stop it.")
    if run.weights_epoch is None or (run.status == "diverged" and format != "tensorboard"):
        raise no_model(run)
    files = lab.home.files(run_id)
    arguments: list[object] = [run.spec, files.weights]
    if format == "pytorch":
        epochs = run.spec.train.epochs if run.status == "finished" else max(1, run.epoch)
        if with_rows:
            lab.require_data(run.spec)
        arguments += [epochs, lab.image_root, with_rows]
    elif format == "tensorboard":
        points = lab.records.store.sampled_points(run, min(run.epoch + 2, _POINTS_FOR_TENSORBOARD))
        arguments += [files.timeline, points, run.weights_epoch]
    return cast(bytes, await lab.helpers.run(f"mlplab.exporters.archives:{format}", *arguments))
