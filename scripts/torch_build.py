"""Installs the build of PyTorch that fits this machine, where pip's usual one does not.

The usual one has CUDA on Linux, which takes 5 GB more, and lacks it on Windows.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

_BUILDS = "https://download.pytorch.org/whl"
_SECONDS_OF_SILENCE = 10


def index_for(system: str, has_card: bool) -> str | None:
    """`None` where the usual build fits."""
    indexes = {("linux", False): f"{_BUILDS}/cpu", ("win32", True): f"{_BUILDS}/cu130"}
    return os.environ.get("MLPLAB_TORCH_INDEX", indexes.get((system, has_card))) or None


def has_card() -> bool:
    """NVIDIA's driver brings this program, which fails where it finds no card."""
    tool = shutil.which("nvidia-smi")
    return tool is not None and subprocess.run([tool, "-L"], capture_output=True).returncode == 0


def install(python: str, requirements: Sequence[str]) -> None:
    """Keeps a PyTorch that is there. If this fails, the install that follows brings the usual."""
    if not (index := index_for(sys.platform, has_card())):
        return
    print(f"Looking for PyTorch at {index}", flush=True)
    # What PyTorch depends on comes later, from the user's own index, which has newer versions.
    options = ["--no-deps", f"--index-url={index}", "--disable-pip-version-check"]
    patience = ["--retries=0", f"--timeout={_SECONDS_OF_SILENCE}"]
    packages = [each for each in requirements if each.startswith("torch")]
    if subprocess.run([python, "-m", "pip", "install", *options, *patience, *packages]).returncode:
        print(
            f"PyTorch could not be had from {index}, so pip's usual build is installed instead. "
            "On Windows, that one uses no GPU. To try again, delete .venv. "
            "MLPLAB_TORCH_INDEX can name a mirror.",
            flush=True,
        )
