"""Inside a worker process: answer the server's requests, one at a time, until its pipe closes."""

import gc
import logging
import os
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import torch

from mlplab.data.loading import Datasets
from mlplab.data.picture_rows import read_picture_file, read_picture_rows
from mlplab.engine.model import Model
from mlplab.engine.slicing import Sliced, SlicedWork, complete
from mlplab.engine.timeline import Timeline
from mlplab.engine.trainer import Trainer
from mlplab.errors import PlainError
from mlplab.schemas.scene import Question
from mlplab.spec.shorthand import experiment, hidden_layers
from mlplab.views.subject import Subject
from mlplab.workers import requests
from mlplab.workers.checkpoints import Checkpoints
from mlplab.workers.concluding import conclude
from mlplab.workers.requests import SLICE_SECONDS, Request, Stored, Unfinished, WorkerSpentError

_log = logging.getLogger(__name__)


class Bench:
    """The trainers that one worker holds."""

    def __init__(self, data_dir: Path, device: torch.device) -> None:
        self._datasets = Datasets(data_dir, device)
        self._trainers: dict[str, Trainer] = {}
        self._checkpoints: dict[str, Checkpoints] = {}
        self._errands: dict[int, SlicedWork[object]] = {}

    def warm_up(self) -> None:
        """PyTorch spends seconds on its first optimizer, which no user should wait for."""
        import_module("torchvision")
        for data in ("iris", "sine", "xor"):
            spec = experiment(data, hidden_layers([16], "relu"), epochs=2)
            trainer = Trainer(spec, self._datasets.get(spec.data))
            trainer.advance()
            complete(Subject(trainer.timeline, trainer.epoch, self._datasets).scene(Question()))

    def answer(self, request: Request[Any]) -> object:
        if isinstance(request, Unfinished):
            errand = self._errands.pop(request.ticket)
        else:
            errand = SlicedWork(self._work(request))
        if errand.advance(SLICE_SECONDS):
            return errand.result
        self._errands[id(errand)] = errand
        return Unfinished(id(errand))

    def _work(self, request: Request[Any]) -> Sliced[object]:
        match request:
            case requests.Load(run_id, spec, checkpoint, stored_epoch):
                trainer = Trainer(spec, self._datasets.get(spec.data))
                self._checkpoints[run_id] = Checkpoints(trainer, checkpoint, stored_epoch)
                self._trainers[run_id] = trainer
            case requests.Advance(run_id, until_epoch, wants_glimpse, threads):
                trainer, checkpoints = self._trainers[run_id], self._checkpoints[run_id]
                points = trainer.advance(SLICE_SECONDS, checkpoints.before(until_epoch), threads)
                done, glimpse = (
                    trainer.epochs_done,
                    trainer.batch_scores() if wants_glimpse else None,
                )
                warning = trainer.loop.fault or checkpoints.mishap
                return requests.Report(points, done, trainer.outcome, warning, glimpse)
            case requests.Retune(run_id, spec):
                self._trainers[run_id].spec = spec
            case requests.Conclude(run_id, files, threads):
                return (yield from conclude(self._trainers[run_id], files, threads))
            case requests.Unload(run_id) if run_id in self._trainers:
                del self._trainers[run_id], self._checkpoints[run_id]
            case requests.Predict(source, rows):
                return _as_document((yield from self._subject(source).timeline.model.predict(rows)))
            case requests.Classify(source, content, is_file):
                model = self._subject(source).timeline.model
                read = read_picture_file if is_file else read_picture_rows
                return _as_document((yield from model.predict(read(content, model.spec.data))))
            case requests.Draw(source, question):
                return (yield from self._subject(source).scene(question))
            case requests.Examine(source, after):
                return (yield from self._subject(source).health(after))
            case requests.TakeVitals(source):
                return (yield from self._subject(source).vitals())
            case requests.Follow(source, epoch, png):
                return self._subject(source).trace(epoch, png)
        return None

    def _subject(self, source: str | Stored) -> Subject:
        if isinstance(source, Stored):
            return Subject(_stored_timeline(source), source.epoch, self._datasets)
        trainer = self._trainers[source]
        return Subject(trainer.timeline, trainer.epoch, self._datasets)


def _as_document(rows):
    from mlplab.schemas.results import Prediction

    return Prediction(**rows._asdict())


@lru_cache(maxsize=2)
def _stored_timeline(stored: Stored) -> Timeline:
    timeline = Timeline(Model.load(stored.spec, stored.files.weights))
    timeline.load(stored.files.timeline)
    return timeline


def work(server: Connection, device: str, data_dir: Path) -> None:
    torch.set_flush_denormal(True)
    # The engine has threads of its own. PyTorch's would spin against them, and change last bits.
    torch.set_num_threads(1)
    gpus = torch.cuda.device_count()
    try:
        bench = _start(server, torch.device(device), data_dir)
    except PlainError as error:
        server.send(error)
        return
    gc.freeze()  # Else each full collection would spend 0.2 s on the libraries' own objects.
    server.send(requests.Greeting(gpus))
    while True:
        reply = _reply(bench, server.recv())
        server.send(reply)
        if isinstance(reply, WorkerSpentError):
            return


def _start(server: Connection, device: torch.device, data_dir: Path) -> Bench:
    bench = Bench(data_dir, device)
    if device.type == "cpu":
        from mlplab.engine.native.kernels.compiling import telling_of_compiling

        # Else Adam opens the card even for CPU tensors, which takes its memory, or fails.
        os.environ["CUDA_VISIBLE_DEVICES"] = "-1"
        with telling_of_compiling(lambda: server.send(requests.Compiling())):
            bench.warm_up()
        return bench
    try:
        torch.cuda.set_device(device)
        bench.warm_up()
    except Exception as error:  # A card that is too old, or full, fails in any number of ways.
        cause = str(error).strip().partition("\n")[0]
        raise PlainError(f"PyTorch cannot use the GPU {device}: {cause}") from None
    return bench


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
