"""The project's virtual environment, made with nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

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
    if not list(Path(program("pip")).parent.glob("pip*")):
        run([sys.executable, "-m", "venv", str(VENV)])
    run([program("python"), "-m", "pip", "install", "--editable", f".[{extra}]" if extra else "."])
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    frontend = ROOT / "frontend"
    digest = hashlib.sha256()
    for path in sorted([ROOT / "pyproject.toml", *frontend.glob("*"), *frontend.glob("src/**/*")]):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()
