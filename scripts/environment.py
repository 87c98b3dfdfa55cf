"""The project's virtual environment, made with nothing but the standard library."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scripts import torch_build

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)


def program(name: str, venv: Path = VENV) -> str:
    return str(venv / ("Scripts" if os.name == "nt" else "bin") / name)


def run(command: list[str], folder: Path = ROOT) -> None:
    """Ends this program too if the command fails, which has then said why."""
    print("$", Path(command[0]).name, *command[1:], flush=True)
    if code := subprocess.run(command, cwd=folder).returncode:
        sys.exit(code)


def install(extra: str = "") -> None:
    """An editable install, repeated only when the dependencies or the page have changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"mlplab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    stamp, fingerprint = VENV / f"installed{extra}.txt", _fingerprint()
    has_page = (ROOT / "backend/mlplab/static/index.html").exists()
    if has_page and stamp.exists() and stamp.read_text() == fingerprint:
        return
    install_into(VENV, extra)
    stamp.write_text(fingerprint)


def install_into(venv: Path, extra: str, pins: Sequence[str] = ()) -> None:
    python = program("python", venv)
    if not list(Path(python).parent.glob("pip*")):
        run([sys.executable, "-m", "venv", str(venv)])
    torch_build.install(python, pins or project()["dependencies"])
    run([python, "-m", "pip", "install", "--editable", f".[{extra}]" if extra else ".", *pins])


def project() -> dict[str, Any]:
    import tomllib  # An older Python lacks it, and must get as far as being told so.

    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def _fingerprint() -> str:
    frontend = ROOT / "frontend"
    digest = hashlib.sha256()
    for path in sorted([ROOT / "pyproject.toml", *frontend.glob("*"), *frontend.glob("src/**/*")]):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()
