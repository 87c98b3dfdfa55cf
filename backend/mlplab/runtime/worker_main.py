"""Inside a worker process: answer the server's requests, one at a time, until its pipe closes."""

import logging
from functools import lru_cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import torch

from mlplab.data.loading import Datasets
from mlplab.data.rows import read_rows
from mlplab.engine import views
from mlplab.engine.model import Model
from mlplab.engine.trainer import Trainer
from mlplab.errors import PlainError
from mlplab.runtime import requests
from mlplab.runtime.requests import Request, Stored, WorkerSpentError
from mlplab.spec.experiment import Spec

_log = logging.getLogger(__name__)

_WARM_UP = {
    "data": {"name": "xor", "samples": 8},
    "layers": [{"type": "linear"}, {"type": "relu"}],
    "train": {"epochs": 1},
}


class Bench:
    """The trainers that one worker holds."""

    def __init__(self, data_dir: Path, device: torch.device) -> None:
        self._datasets = Datasets(data_dir, device)
        self._trainers: dict[str, Trainer] = {}

    def warm_up(self) -> None:
        """PyTorch spends seconds on its first optimizer, which no user should wait for."""
        spec = Spec.model_validate(_WARM_UP)
        Trainer(spec, self._datasets.get(spec.data)).advance()

    def answer(self, request: Request[Any]) -> object:
        match request:
            case requests.Load(run_id, spec):
                self._trainers[run_id] = Trainer(spec, self._datasets.get(spec.data))
            case requests.Advance(run_id, seconds, until_epoch):
                trainer = self._trainers[run_id]
                points = trainer.advance(seconds, until_epoch)
                done = trainer.epoch + trainer.share_of_epoch
                return requests.Report(points, done, trainer.outcome)
            case requests.Conclude(run_id, weights):
                trainer = self._trainers.pop(run_id)
                if test := trainer.conclude():
                    trainer.model.save(weights)
                return requests.Conclusion(test, trainer.best_epoch)
            case requests.Unload(run_id):
                self._trainers.pop(run_id, None)
            case requests.Predict(source, rows):
                model = self._model(source)
                raw, notes = read_rows(rows, model.spec.data)
                return model.predict(torch.from_numpy(raw), notes)
            case requests.Draw(source):
                return views.draw(self._model(source), self._datasets)
        return None

    def _model(self, source: str | Stored) -> Model:
        return _stored_model(source) if isinstance(source, Stored) else self._trainers[source].model


@lru_cache(maxsize=2)
def _stored_model(stored: Stored) -> Model:
    return Model.load(stored.spec, stored.weights)


def work(server: Connection, wanted_device: str, number: int, data_dir: Path) -> None:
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
