"""On a Dask worker: train one run with the usual trainer, and send its news as it goes.

The server imports this too, to name the task, so PyTorch is imported only within it.
"""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from distributed import Queue, Variable, get_worker
from pydantic import ConfigDict

from mlplab.engine.slicing import complete
from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.schemas.results import Point
from mlplab.spec.experiment import Spec
from mlplab.spec.table_folder import (
    TableFolder,
)
from mlplab.store.home import ModelFiles
from mlplab.workers import calls
from mlplab.workers.protocol import Conclusion

if TYPE_CHECKING:
    from mlplab.workers.trainers import Trainers

_SECONDS_BETWEEN_NEWS = 0.25
# PyTorch's random state and thread count belong to the process, so its tasks take turns.
_TORCH = threading.Lock()


@dataclass(frozen=True)
class DataFiles:
    """The files of a data set, by their paths below a torchvision root or the uploads' folder."""

    contents: dict[str, bytes]


class News(WithMessages):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    device: str
    epoch: int
    points: list[Point]
    warning: Message | None
    conclusion: Conclusion | None = None
    files: list[bytes] = []
    """The weights and the timeline, with the conclusion."""


def train(name: str, spec: Spec, data: DataFiles, wants_gpu: bool) -> None:
    import torch

    outbox, stopped = Queue(name), Variable(name)
    folder = Path(get_worker().local_directory) / "mlplab"  # Dask deletes it when the worker ends.
    with _TORCH:
        for file, content in data.contents.items():
            if not (path := folder / file).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        held = _trainers(folder, wants_gpu)
        torch.set_flush_denormal(True)  # It holds for this thread only.
        key = f"{name}-{threading.get_ident()}"
        spec = Spec.model_validate(spec.model_dump(), context=TableFolder(folder))
        held.load(key, spec, folder / "no-checkpoint", 0)
    try:
        while True:
            is_stopped = stopped.get(timeout=5)  # Raises once the server has lost interest in it.
            with _TORCH:
                news = _advance(held, key, is_stopped)
            outbox.put(news.model_dump_json())
            if news.conclusion:
                return
    finally:
        with _TORCH:  # Its graphs must not end while another task captures one.
            held.unload(key, to_checkpoint=False)


def _advance(held: "Trainers", key: str, is_stopped: bool) -> News:
    trainer = held.trainers[key]
    points = [] if is_stopped else trainer.advance(_SECONDS_BETWEEN_NEWS)
    device = f"{trainer.data.raw.device} on {get_worker().name}"
    news = News(device=device, epoch=trainer.epoch, points=points, warning=trainer.loop.fault)
    if trainer.outcome or is_stopped:
        with TemporaryDirectory() as folder:
            files = ModelFiles(*(Path(folder) / name for name in ModelFiles._fields))
            news.conclusion = complete(calls.conclude(held, key, files, 1, with_snapshots=True))
            news.files = [file.read_bytes() for file in files if file.exists()]
    return news


@cache
def _trainers(folder: Path, wants_gpu: bool) -> "Trainers":
    import torch

    from mlplab.workers.trainers import Trainers

    torch.set_num_threads(1)
    on_gpu = wants_gpu and torch.cuda.is_available()
    return Trainers(folder, torch.device("cuda:0" if on_gpu else "cpu"))
