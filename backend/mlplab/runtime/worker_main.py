"""Inside a worker process: answer the server's requests, one at a time, until its pipe closes."""

import logging
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import torch

from mlplab.data.loading import Datasets
from mlplab.data.picture_rows import read_picture_file, read_picture_rows
from mlplab.engine.model import Model
from mlplab.engine.slicing import Errand, Sliced, complete
from mlplab.engine.timeline import Timeline
from mlplab.engine.trainer import Trainer
from mlplab.errors import PlainError
from mlplab.runtime import requests
from mlplab.runtime.checkpoints import Keeper
from mlplab.runtime.concluding import conclude
from mlplab.runtime.requests import SLICE_SECONDS, Request, Stored, Unfinished, WorkerSpentError
from mlplab.runtime.run import Stacking
from mlplab.spec import shelf
from mlplab.spec.experiment import Spec
from mlplab.spec.scene import Question
from mlplab.views.subject import Subject

_log = logging.getLogger(__name__)

_WARM_UP = {
    "data": {"name": "iris"},
    "layers": [{"type": "linear"}, {"type": "relu"}],
    "train": {"epochs": 4},
}


class Bench:
    """The trainers that one worker holds."""

    def __init__(self, data_dir: Path, device: torch.device) -> None:
        self._datasets = Datasets(data_dir, device)
        self._trainers: dict[str, Trainer] = {}
        self._keepers: dict[str, Keeper] = {}
        self._stacks: dict[Stacking, Keeper] = {}
        self._errands: dict[int, Errand[object]] = {}

    def warm_up(self) -> None:
        """PyTorch spends seconds on its first optimizer, which no user should wait for."""
        import_module("torchvision")
        spec = Spec.model_validate(_WARM_UP)
        trainer, _ = Trainer.stacked(spec, self._datasets.get(spec.data), seeds=(0, 1))
        trainer.advance()
        Trainer(spec, trainer.data).advance()
        complete(Subject(trainer.timeline, trainer.epoch, self._datasets).scene(Question()))

    def answer(self, request: Request[Any]) -> object:
        if isinstance(request, Unfinished):
            errand = self._errands.pop(request.ticket)
        else:
            errand = Errand(self._work(request))
        if errand.advance(SLICE_SECONDS):
            return errand.result
        self._errands[id(errand)] = errand
        return Unfinished(id(errand))

    def _work(self, request: Request[Any]) -> Sliced[object]:
        match request:
            case requests.Load():
                self._load(request)
            case requests.Advance(run_id, until_epoch, wants_glimpse):
                trainer, keeper = self._trainers[run_id], self._keepers[run_id]
                points = trainer.advance(SLICE_SECONDS, keeper.before_slice(trainer, until_epoch))
                done, glimpse = trainer.epochs_done, trainer.glimpse() if wants_glimpse else None
                warning = trainer.fault or keeper.mishap
                return requests.Report(points, done, trainer.outcome, warning, glimpse)
            case requests.Retune(run_id, spec):
                self._trainers[run_id].retune(spec)
            case requests.Conclude(run_id, files):
                return (yield from conclude(self._trainers[run_id], files))
            case requests.Unload(run_id) if run_id in self._trainers:
                self._unload(run_id)
            case requests.Predict(source, rows):
                return (yield from self._subject(source).timeline.model.predict(rows))
            case requests.Classify(source, content, is_file):
                model = self._subject(source).timeline.model
                read = read_picture_file if is_file else read_picture_rows
                return (yield from model.predict(read(content, model.spec.data)))
            case requests.Draw(source, question):
                return (yield from self._subject(source).scene(question))
            case requests.Examine(source, after):
                return (yield from self._subject(source).health(after))
            case requests.TakeVitals(source):
                return (yield from self._subject(source).vitals())
            case requests.Follow(source, epoch, png):
                return self._subject(source).trace(epoch, png)
        return None

    def _load(self, request: requests.Load) -> None:
        spec, stack = request.spec, request.stack
        seeds = stack.seeds if stack else (spec.train.seed,)
        keeper = (stack and self._stacks.get(stack)) or Keeper(
            Trainer.stacked(spec, self._datasets.get(spec.data), seeds),
            request.checkpoint,
            request.stored,
        )
        if stack:
            self._stacks[stack] = keeper
        self._keepers[request.run_id] = keeper
        self._trainers[request.run_id] = keeper.trainers[seeds.index(spec.train.seed)]

    def _unload(self, run_id: str) -> None:
        """A stack goes with the last of its runs."""
        self._trainers.pop(run_id).close()
        if (keeper := self._keepers.pop(run_id)) not in self._keepers.values():
            self._stacks = {key: each for key, each in self._stacks.items() if each is not keeper}
            for member in keeper.trainers:
                member.close()

    def _subject(self, source: str | Stored) -> Subject:
        if isinstance(source, Stored):
            return Subject(_stored_timeline(source), source.epoch, self._datasets)
        trainer = self._trainers[source]
        return Subject(trainer.timeline, trainer.epoch, self._datasets)


@lru_cache(maxsize=2)
def _stored_timeline(stored: Stored) -> Timeline:
    timeline = Timeline(Model.load(stored.spec, stored.files.weights))
    timeline.load(stored.files.timeline)
    return timeline


def work(
    server: Connection, wanted_device: str, number: int, data_dir: Path, uploads: Path
) -> None:
    shelf.use(uploads)
    # Before the first tensor operation, or the threads made by it would miss the setting.
    torch.set_flush_denormal(True)
    torch.set_num_threads(1)
    try:
        device = _choose_device(wanted_device, number)
    except PlainError as error:
        server.send(error)
        return
    bench = Bench(data_dir, device)
    bench.warm_up()
    server.send(requests.Greeting(str(device), torch.cuda.device_count()))
    while True:
        request, threads = server.recv()
        if threads != torch.get_num_threads():
            torch.set_num_threads(threads)
        reply = _reply(bench, request)
        server.send(reply)
        if isinstance(reply, WorkerSpentError):
            return


def _reply(bench: Bench, request: Request[Any]) -> object:
    try:
        return bench.answer(request)
    except PlainError as error:
        return error
    except (torch.OutOfMemoryError, MemoryError):
        return PlainError("There is not enough memory. Use a smaller batch or narrower layers.")
    except torch.AcceleratorError:
        _log.exception("A CUDA error has made this worker unusable")
        return WorkerSpentError()
    except Exception as error:
        _log.exception("%s failed", type(request).__name__)
        return PlainError(f"The worker could not do this: {error}")


def _choose_device(wanted: str, number: int) -> torch.device:
    gpus = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if wanted == "cpu" or (wanted == "auto" and not gpus):
        return torch.device("cpu")
    _, _, named = wanted.partition(":")
    if int(named or 0) >= gpus:
        raise PlainError(f"--device {wanted}: PyTorch finds {gpus} CUDA devices. Try --device cpu.")
    device = torch.device("cuda", int(named) if named else number % gpus)
    torch.cuda.set_device(device)
    return device
