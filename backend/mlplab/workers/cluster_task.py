"""On a Dask worker: train one run with the usual trainer, and send its news as it goes.

The server imports this too, to name the task, so PyTorch is imported only within it.
"""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal

from distributed import Queue, Variable, get_worker
from pydantic import BaseModel, ConfigDict

from mlplab.schemas.results import Point
from mlplab.spec.experiment import Spec
from mlplab.spec.table_folder import (
    TableFolder,
)
from mlplab.store.home import RunFiles
from mlplab.workers.requests import Conclusion

if TYPE_CHECKING:
    from mlplab.data.loading import Datasets
    from mlplab.engine.trainer import Trainer

_SLICE_SECONDS = 0.25
# PyTorch's random state and thread count belong to the process, so its tasks take turns.
_TORCH = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    """The files of a data set, by their paths below a torchvision root or the uploads' folder."""

    key: str
    contents: dict[str, bytes]


class News(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    device: str
    epoch: int
    points: list[Point]
    fault: str | None
    outcome: Literal["finished", "diverged"] | None
    conclusion: Conclusion | None = None
    files: list[bytes] = []
    """The weights and the timeline, with the conclusion."""


def train(name: str, spec: Spec, parcel: Parcel, wants_gpu: bool) -> None:
    import torch

    from mlplab.engine.trainer import Trainer

    outbox, stopped = Queue(name), Variable(name)
    device = "cuda:0" if wants_gpu and torch.cuda.is_available() else "cpu"
    with _TORCH:
        torch.set_flush_denormal(True)
        torch.set_num_threads(1)
        _unpack(parcel)
        spec = Spec.model_validate(spec.model_dump(), context=TableFolder(_folder()))
        trainer = Trainer(spec, _datasets(device).get(spec.data))
    try:
        while True:
            is_stopped = stopped.get(timeout=5)  # Raises once the server has lost interest in it.
            with _TORCH:
                news = _advance(trainer, is_stopped)
            outbox.put(news.model_dump_json())
            if news.conclusion:
                return
    finally:
        with _TORCH:
            del trainer  # Its graphs must not end while another task captures one.


def _advance(trainer: "Trainer", is_stopped: bool) -> News:
    from mlplab.engine.slicing import complete
    from mlplab.workers.concluding import conclude

    points = [] if is_stopped else trainer.advance(_SLICE_SECONDS)
    news = News(
        device=f"{trainer.data.raw.device} on {get_worker().name}",
        epoch=trainer.epoch,
        points=points,
        fault=trainer.loop.fault,
        outcome=trainer.outcome,
    )
    if trainer.outcome or is_stopped:
        with TemporaryDirectory() as folder:
            files = RunFiles(*(Path(folder) / name for name in RunFiles._fields))
            news.conclusion = complete(conclude(trainer, files))
            news.files = [file.read_bytes() for file in files if file.exists()]
    return news


def _folder() -> Path:
    """Dask deletes it when the worker ends."""
    return Path(get_worker().local_directory) / "mlplab"


def _unpack(parcel: Parcel) -> None:
    for name, content in parcel.contents.items():
        if not (path := _folder() / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


@cache
def _datasets(device: str) -> "Datasets":
    import torch

    from mlplab.data.loading import Datasets

    return Datasets(_folder(), torch.device(device))
