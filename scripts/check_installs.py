"""Installs the last commit in each way that users do, with no Node at hand, and uses it."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.check_server import use_server
from scripts.environment import ROOT, program, run


def hide_node(folder: Path) -> None:
    """Leaves only git and a shell on the PATH."""
    folder.mkdir()
    for name in ("git", "sh", "uname"):
        if path := shutil.which(name):
            (folder / name).symlink_to(path)
    os.environ["PATH"] = str(folder)


def install(source: str, venv: Path) -> None:
    """The new environment borrows this one's libraries, to spare a second copy of PyTorch."""
    run([sys.executable, "-m", "venv", "--without-pip", str(venv)])
    pip = [sys.executable, "-m", "pip", "--python", program("python", venv)]
    run([*pip, "install", "--quiet", "--no-deps", source])
    libraries = Path(sysconfig.get_path("purelib", vars={"base": venv}))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))


def use(venv: Path) -> None:
    command = [program("mlplab", venv), "--no-browser", "--port=0", "--workers=1", "--home=home"]
    with subprocess.Popen(command, cwd=venv, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            use_server(server.stdout.readline().split()[-1])
        finally:
            server.terminate()
    assert list(venv.glob("**/mlplab/static/index.html")), "the page was served from elsewhere"


def main() -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        hide_node(scratch / "bin")
        # Clones have no built page that an install could live off.
        first, second = str(scratch / "first"), str(scratch / "second")
        for clone in (first, second):
            run(["git", "clone", "--quiet", str(ROOT), clone])
        run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", name, first])
        sources = [second, str(next(scratch.glob("*.whl"))), f"git+{ROOT.as_uri()}"]
        for number, source in enumerate(sources):
            install(source, scratch / f"venv{number}")
            use(scratch / f"venv{number}")
            print(f"Works: {source}")


if __name__ == "__main__":
    main()
