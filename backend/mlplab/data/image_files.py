"""MNIST and Fashion-MNIST on disk, in torchvision's layout."""

import math
import shutil
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from mlplab.errors import WrongStateError
from mlplab.messages import Message, sentences
from mlplab.spec.data import ImageSetName
from mlplab.spec.data_sets import DATA_SETS, names_in

FILES = (
    "train-images-idx3-ubyte",
    "train-labels-idx1-ubyte",
    "t10k-images-idx3-ubyte",
    "t10k-labels-idx1-ubyte",
)

IMAGE_SETS = {name: DATA_SETS[name] for name in names_in("images")}


def torchvision_class(name: ImageSetName) -> Any:
    from torchvision import datasets  # Brings PyTorch with it, which the server must not import.

    return getattr(datasets, IMAGE_SETS[name].makers[0])


def raw_folder(name: ImageSetName, data_dir: Path) -> Path:
    return data_dir / IMAGE_SETS[name].makers[0] / "raw"


def is_present(name: ImageSetName, data_dir: Path) -> bool:
    return all(_is_complete(raw_folder(name, data_dir) / file) for file in FILES)


def require(name: ImageSetName, data_dir: Path) -> None:
    if not is_present(name, data_dir):
        missing = Message("image-files-missing", data=name)
        raise WrongStateError(sentences([missing, how_to_supply(name, data_dir)]))


def how_to_supply(name: ImageSetName, data_dir: Path) -> Message:
    archives = ", ".join(f"{file}.gz" for file in FILES)
    return Message(
        "how-to-supply-images", archives=archives, folder=str(raw_folder(name, data_dir))
    )


def _is_complete(path: Path) -> bool:
    """An IDX file starts with its dimensions, which tell how long it must be."""
    try:
        with path.open("rb") as file:
            rank = file.read(4)[3]
            sizes = struct.unpack(f">{rank}I", file.read(4 * rank))
            return bool(path.stat().st_size == file.tell() + math.prod(sizes))
    except (OSError, IndexError, struct.error):
        return False


def fetch(name: ImageSetName, data_dir: Path, staging: Path, mirror: str | None) -> None:
    """Brings in the missing files. Each is made in `staging` and moved only once it is whole."""
    from torchvision.datasets.utils import extract_archive

    source, raw = torchvision_class(name), raw_folder(name, data_dir)
    mirrors = source.mirrors
    if mirror:
        # Another machine's data folder, served as it is; or a folder of the four archives.
        base = mirror.rstrip("/")
        mirrors = [f"{base}/{IMAGE_SETS[name].makers[0]}/raw/", f"{base}/"]
    for archive, checksum in source.resources:
        file = archive.removesuffix(".gz")
        if _is_complete(raw / file):
            continue
        with suppress(OSError, EOFError, zlib.error):  # An archive that the user put there.
            extract_archive(raw / archive, staging)
        if not _is_complete(staging / file):
            _download(archive, checksum, mirrors, staging)
            extract_archive(staging / archive, staging)
            shutil.copy(staging / archive, raw)
        (staging / file).replace(raw / file)


def _download(archive: str, checksum: str, mirrors: list[str], staging: Path) -> None:
    from torchvision.datasets.utils import download_url

    failures = []
    for mirror in mirrors:
        try:
            download_url(mirror + archive, staging, archive, checksum)
        except (OSError, RuntimeError) as error:
            failures.append(f"{mirror}{archive}: {error}")
        else:
            return
    raise OSError("; ".join(failures))


def bytes_fetched(staging: Path) -> int:
    """torchvision reports progress only to a terminal, so it is read off the disk."""
    with suppress(FileNotFoundError):
        return sum(archive.stat().st_size for archive in staging.glob("*.gz"))
    return 0
