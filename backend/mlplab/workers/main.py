"""A worker process: it answers the server's calls, one at a time, until its pipe closes."""

import gc
import logging
import os
from collections.abc import Callable, Generator
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import torch

from mlplab.engine.slicing import SlicedWork, complete
from mlplab.engine.trainer import Trainer
from mlplab.errors import PlainError, plain
from mlplab.messages import Message
from mlplab.schemas.scene import Question
from mlplab.spec.shorthand import experiment, hidden_layers
from mlplab.views.subject import Subject
from mlplab.workers.protocol import SLICE_SECONDS, Compiling, Ready, Unfinished, WorkerEndedError
from mlplab.workers.trainers import Trainers

_log = logging.getLogger(__name__)

Request = tuple[Callable[..., object], tuple[object, ...]] | Unfinished


def work(server: Connection, device: str, data_dir: Path) -> None:
    torch.set_flush_denormal(True)
    # The engine has threads of its own. PyTorch's would spin against them, and change last bits.
    torch.set_num_threads(1)
    gpus, held = torch.cuda.device_count(), Trainers(data_dir, torch.device(device))
    try:
        _start(server, device, held)
    except PlainError as error:
        server.send(error)
        return
    gc.freeze()  # Else each full collection would spend 0.2 s on the libraries' own objects.
    reply: object = Ready(gpus)
    unfinished: dict[int, SlicedWork[object]] = {}
    while not isinstance(reply, WorkerEndedError):
        server.send(reply)
        reply = answer(held, unfinished, server.recv())
    server.send(reply)


def _start(server: Connection, device: str, held: Trainers) -> None:
    if device == "cpu":
        from mlplab.engine.native.kernels.compiling import telling_of_compiling

        # Else Adam opens the card even for CPU tensors, which takes its memory, or fails.
        os.environ["CUDA_VISIBLE_DEVICES"] = "-1"
        with telling_of_compiling(lambda: server.send(Compiling())):
            return _warm_up(held)
    try:
        torch.cuda.set_device(torch.device(device))
        return _warm_up(held)
    except Exception as error:  # A card that is too old, or full, fails in any number of ways.
        cause = str(error).strip().partition("\n")[0]
        raise PlainError(Message("gpu-unusable", device=device, cause=cause)) from None


def _warm_up(held: Trainers) -> None:
    """PyTorch spends seconds on its first optimizer, which no user should wait for."""
    import_module("torchvision")
    for data in ("iris", "sine", "xor"):
        spec = experiment(data, hidden_layers([16], "relu"), epochs=2)
        trainer = Trainer(spec, held.datasets.get(spec.data))
        trainer.advance()
        complete(Subject(trainer.timeline, trainer.epoch, held.datasets).scene(Question()))


def answer(held: Trainers, unfinished: dict[int, SlicedWork[object]], request: Request) -> object:
    """Works for one slice. Gives the reply, an error to raise, or `Unfinished`."""
    try:
        if isinstance(request, Unfinished):
            work = unfinished.pop(request.ticket)
        elif isinstance(reply := request[0](held, *request[1]), Generator):
            work = SlicedWork(reply)
        else:
            return reply
        if work.advance(SLICE_SECONDS):
            return work.result
        unfinished[id(work)] = work
        return Unfinished(id(work))
    except (torch.OutOfMemoryError, MemoryError):
        return PlainError(Message("out-of-memory"))
    except torch.AcceleratorError:
        _log.exception("A CUDA error has made this worker unusable")
        return WorkerEndedError()
    except Exception as error:
        return plain(error)
