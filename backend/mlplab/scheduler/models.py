"""Using the model of a run. Helpers read and write the files, and a worker does the sums."""

from contextlib import suppress
from pathlib import Path

from mlplab.errors import BadInputError, PlainError, WrongStateError
from mlplab.messages import Message
from mlplab.scheduler.lab import Lab, no_model
from mlplab.schemas.diagnosis import Case
from mlplab.schemas.report import Report
from mlplab.schemas.results import ExportFormat
from mlplab.spec.tables import Reading
from mlplab.store.curve import spread
from mlplab.workers import calls, tasks
from mlplab.workers.payload import Payload

_POINTS_FOR_THE_DOCTOR = 1000
_POINTS_FOR_TENSORBOARD = 20_000


async def predict(
    lab: Lab, run_id: str, sent: Payload, file: Reading | None, as_json: bool
) -> Payload:
    """`sent` is JSON rows, unless `file` says how to read it. Gives JSON, or the file as CSV."""
    run = lab.get(run_id)
    data, rows = run.spec.data, sent
    if data.problem.picture and not as_json:
        raise BadInputError(Message("csv-is-for-tables"))
    if run.status == "diverged":
        raise no_model(run)  # Its last snapshot is for looking at, not for use.
    if not data.problem.picture:
        rows = await lab.helpers.run(run.user, tasks.read_rows, sent, data, file)
    answer = await lab.consult(run_id, calls.predict, rows, bool(file), as_json)
    if as_json or not file:
        return answer
    return await lab.helpers.run(run.user, tasks.add_predictions, sent, data, file, answer)


async def report(lab: Lab, run_id: str) -> Report:
    run = lab.get(run_id)
    if not run.has_ended:
        raise WrongStateError(Message("scored-once-ended"))
    if run.test is None:
        raise no_model(run)
    if run.spec.data.problem.picture:
        raise BadInputError(Message("no-baselines-for-pictures"))
    lab.uploads.require_rows(run.spec.data)
    weights = lab.home.model_files(run_id).weights
    return await lab.helpers.run(run.user, tasks.report, run.spec, weights, lab.image_root)


async def case_of(lab: Lab, run_id: str) -> Case:
    run, vitals = lab.get(run_id), None
    lab.uploads.require_rows(run.spec.data)
    if run.weights_epoch is not None or (run.epoch and not run.has_ended):
        vitals = await lab.consult(run_id, calls.take_vitals)
    points = lab.events.points(run, spread(run.epoch, _POINTS_FOR_THE_DOCTOR))
    outcome = run.status if run.status in ("finished", "diverged") else None
    return Case(run.spec, points, outcome, vitals)


async def export(lab: Lab, run_id: str, format: ExportFormat, with_rows: bool, to: Path) -> Payload:
    """A zip. `with_rows` asks for an uploaded table's rows. A built-in set's are no secret."""
    run, files, helpers = lab.get(run_id), lab.home.model_files(run_id), lab.helpers
    if not run.has_ended:
        raise WrongStateError(Message("exported-once-ended"))
    if run.weights_epoch is None or (run.status == "diverged" and format != "tensorboard"):
        raise no_model(run)
    if format == "onnx":
        return await helpers.run(run.user, tasks.export_onnx, to, run.spec, files.weights)
    if format == "pytorch":
        if with_rows:
            lab.uploads.require_rows(run.spec.data)
        return await helpers.run(
            run.user, tasks.export_pytorch, to, run, files.weights, lab.image_root, with_rows
        )
    if not files.timeline.exists():
        with suppress(PlainError):  # Without its rows, it still has a curve and last weights.
            await lab.consult(run_id, calls.save_snapshots, files.timeline)
    points = lab.events.points(run, spread(run.epoch, min(run.epoch + 2, _POINTS_FOR_TENSORBOARD)))
    return await helpers.run(run.user, tasks.export_tensorboard, to, run, files, points)
