"""What the server can have a worker do. Each function is sent by its name, and runs there.

The server imports this too, so it must not import PyTorch.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias, TypeVar

from pydantic_core import to_json

from mlplab.engine.slicing import Sliced
from mlplab.errors import WrongStateError
from mlplab.schemas.alterations import WeightsQuestion, WeightValues
from mlplab.schemas.backprop import BackpropQuestion
from mlplab.schemas.diagnosis import Vitals
from mlplab.schemas.landscape import Landscape, PlaneQuestion, Race, RivalName
from mlplab.schemas.map import Thumbnail
from mlplab.schemas.results import Batch
from mlplab.schemas.saliency import Saliency, SaliencyQuestion
from mlplab.schemas.scene import (
    Drawing,
    Gallery,
    GalleryQuestion,
    HealthHistory,
    Question,
    Scene,
    Trace,
)
from mlplab.schemas.space import Space, Spaces, SpacesQuestion
from mlplab.spec.data import PointData
from mlplab.spec.experiment import Spec
from mlplab.store.home import ModelFiles
from mlplab.workers.json_parts import write_prediction, write_with
from mlplab.workers.payload import Payload
from mlplab.workers.protocol import SLICE_SECONDS, Conclusion, ModelSource, SliceResult, StoredModel

if TYPE_CHECKING:
    from mlplab.workers.trainers import Trainers

_THUMBNAIL_SIDE = 24

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")
Call: TypeAlias = Callable[Concatenate["Trainers", Arguments], Sliced[Reply] | Reply]
RunCall: TypeAlias = Callable[Concatenate["Trainers", str, Arguments], Sliced[Reply] | Reply]
ModelCall: TypeAlias = Callable[Concatenate["Trainers", ModelSource, Arguments], Sliced[Reply]]


def load(
    held: "Trainers",
    run_id: str,
    spec: Spec,
    checkpoint: Path,
    stored_epoch: int,
    keeps_snapshots: bool,
) -> float:
    return held.load(run_id, spec, checkpoint, stored_epoch, keeps_snapshots)


def change_rates(held: "Trainers", run_id: str, spec: Spec) -> None:
    held.trainers[run_id].spec = spec


def set_threshold(held: "Trainers", run_id: str, threshold: float | None) -> None:
    held.trainers[run_id].model.threshold = threshold


def advance(
    held: "Trainers", run_id: str, until_epoch: float | None, threads: int, with_scores: bool
) -> SliceResult:
    trainer, checkpoints = held.trainers[run_id], held.checkpoints[run_id]
    checkpoints.save_if_due()
    points = trainer.advance(SLICE_SECONDS, until_epoch, threads)
    warning = trainer.loop.fault or checkpoints.mishap
    scores = trainer.batch_scores() if with_scores else None
    return SliceResult(points, trainer.epochs_done, bool(trainer.outcome), warning, scores)


def after_batches(held: "Trainers", run_id: str, epochs_done: float, batches: int) -> float:
    return held.trainers[run_id].loop.after_batches(epochs_done, batches)


def last_batch(held: "Trainers", run_id: str) -> Batch:
    trainer = held.trainers[run_id]
    return trainer.loop.last_batch(trainer.epochs_done)


def conclude(
    held: "Trainers", run_id: str, files: ModelFiles, threads: int, with_snapshots: bool
) -> Sliced[Conclusion]:
    """Scores the test rows, chooses the threshold and saves the weights."""
    from mlplab.views.rare_classes import choose_threshold, rare_shares
    from mlplab.views.reference import keep_reference

    trainer = held.trainers[run_id]
    test, timeline = (yield from trainer.conclude(threads)), held.timeline(run_id)
    epoch: int | None = trainer.best_epoch or trainer.epoch
    model = trainer.model
    if test is None and (epoch := timeline.latest_up_to(trainer.epoch)) is not None:
        yield from timeline.recall(epoch)
        model = timeline.restored(timeline.snapshots[epoch])
    if test:
        yield from keep_reference(model, trainer.data)
    if epoch is not None:
        model.save(files.weights)
        if with_snapshots:
            timeline.save(files.timeline)
    labels = model.problem.labels or ()
    return Conclusion(
        "diverge" if test is None else "finish" if trainer.outcome else "stop",
        *(trainer.validation, test, trainer.best_epoch, epoch, trainer.seconds),
        rare_labels=[labels[at] for at in rare_shares(trainer.data, model.problem)],
        chosen_threshold=(yield from choose_threshold(model, trainer.data)) if test else None,
    )


def unload(held: "Trainers", run_id: str, to_checkpoint: bool) -> None:
    held.unload(run_id, to_checkpoint)


def draw(held: "Trainers", model: ModelSource, question: Question) -> Sliced[Scene]:
    return held.subject(model).scene(question)


def draw_gallery(
    held: "Trainers", model: ModelSource, question: GalleryQuestion
) -> Sliced[Gallery]:
    return held.subject(model).gallery(question)


def draw_thumbnails(
    held: "Trainers", models: list[StoredModel | None]
) -> Sliced[list[Thumbnail | None]]:
    from mlplab.engine.model import Model
    from mlplab.views.results import surface

    pictures: list[Thumbnail | None] = [None] * len(models)
    for at, stored in enumerate(models):
        if stored and isinstance(stored.spec.data, PointData):
            with suppress(WrongStateError):  # Its weights are gone, or damaged.
                model = Model.load(stored.spec, stored.files.weights, stored.threshold)
                drawn = yield from surface(model, _THUMBNAIL_SIDE)
                pictures[at] = Thumbnail(**dict(drawn), labels=model.problem.labels)
    return pictures


def list_weights(
    held: "Trainers", model: ModelSource, question: WeightsQuestion
) -> Sliced[WeightValues]:
    return held.subject(model).weights(question)


def examine(held: "Trainers", model: ModelSource, after: int) -> Sliced[HealthHistory]:
    return held.subject(model).health(after)


def take_vitals(held: "Trainers", model: ModelSource) -> Sliced[Vitals]:
    return held.subject(model).vitals()


def trace(held: "Trainers", model: ModelSource, drawing: Drawing) -> Sliced[Trace]:
    return held.subject(model).trace(drawing)


def backprop(
    held: "Trainers", model: ModelSource, question: BackpropQuestion, row: Payload | None, to: Path
) -> Sliced[Payload]:
    """Gives a `Backprop` as JSON. `row` is a table's, as a helper has read and pickled it."""
    from mlplab.views.backprop import backprop

    read = row.unpickled() if row else None
    answer, gradients = yield from backprop(held.subject(model), question, read)
    if not question.gradients:
        return Payload(to, to_json(answer))
    return (yield from write_with(Payload(to), answer, "gradients", gradients))


def saliency(held: "Trainers", model: ModelSource, question: SaliencyQuestion) -> Sliced[Saliency]:
    from mlplab.views.saliency import saliency

    return saliency(held.subject(model), question)


def see_space(
    held: "Trainers", model: ModelSource, layer: str | None, epoch: int | None
) -> Sliced[Space]:
    from mlplab.views.space import space

    return space(held.subject(model), layer, epoch)


def see_spaces(held: "Trainers", model: ModelSource, question: SpacesQuestion) -> Sliced[Spaces]:
    from mlplab.views.space import spaces

    return spaces(held.subject(model).altered(question), question.epoch, question.pictures)


def survey(held: "Trainers", model: ModelSource, question: PlaneQuestion) -> Sliced[Landscape]:
    from mlplab.views.landscape import landscape

    return landscape(held.subject(model), question)


def race(held: "Trainers", rivals: dict[RivalName, Spec], question: PlaneQuestion) -> Sliced[Race]:
    from mlplab.views import landscape

    return landscape.race(rivals, held.datasets, question)


def save_snapshots(held: "Trainers", model: ModelSource, files: ModelFiles) -> Sliced[None]:
    """Gives up if the run is deleted meanwhile."""
    timeline = held.subject(model).timeline
    for _ in timeline.recall():
        yield
        if not files.weights.exists():
            return
    timeline.save(files.timeline)


def predict(
    held: "Trainers", model: ModelSource, rows: Payload, is_file: bool, as_json: bool, explain: bool
) -> Sliced[Payload]:
    """Gives a `Prediction` as JSON, which is written in parts, or else `PredictedRows` pickled."""
    answer = yield from held.predict(model, rows, is_file, explain)
    if not as_json:
        return rows.followed_by(pickle.dumps(answer))
    return (yield from write_prediction(rows.followed_by(), answer))
