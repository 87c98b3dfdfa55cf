"""The choice of PyTorch's build, with the real pip and a local server for an index."""

import os
import socket
import subprocess
import sys
import threading
import venv
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from scripts import torch_build
from scripts.check_lowest import lowest_versions
from scripts.environment import program, project
from tests.support.server import DEAD_MIRROR


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PIP_", "MLPLAB_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True, symlinks=os.name != "nt")
    return program("python", tmp_path / "venv")


@pytest.fixture
def index(tmp_path):
    """Has CPU builds, which depend on something that it lacks."""
    for name in ("torch", "torchvision"):
        (folder := tmp_path / "index" / name).mkdir(parents=True)
        files = {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 99+cpu\nRequires-Dist: six",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
            "RECORD": "",
        }
        with zipfile.ZipFile(folder / f"{name}-99+cpu-py3-none-any.whl", "w") as wheel:
            for file, text in files.items():
                wheel.writestr(f"{name}-99+cpu.dist-info/{file}", text)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def installed(python):
    return subprocess.check_output([python, "-m", "pip", "freeze"], text=True).split()


@pytest.mark.parametrize(
    ("system", "has_card", "build"),
    [
        ("linux", False, "cpu"),
        ("linux", True, None),
        ("win32", False, None),
        ("win32", True, "cu130"),
        ("darwin", False, None),
    ],
)
def test_another_index_is_asked_only_where_the_usual_build_does_not_fit(system, has_card, build):
    index = torch_build.index_for(system, has_card)
    assert (index and index.rpartition("/")[2]) == build


def test_an_empty_setting_asks_no_other_index(monkeypatch):
    monkeypatch.setenv("MLPLAB_TORCH_INDEX", "")
    assert torch_build.index_for("linux", False) is None


@pytest.mark.skipif(sys.platform == "win32", reason="the driver's stand-in is a shell script")
def test_a_card_counts_only_if_its_driver_lists_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not torch_build.has_card()
    (tool := tmp_path / "nvidia-smi").touch(0o700)
    for code in (0, 6):
        tool.write_text(f"#!/bin/sh\nexit {code}", encoding="utf-8")
        assert torch_build.has_card() == (code == 0)


def test_the_build_comes_from_the_index_and_then_stays(python, index, monkeypatch, capfd):
    for url in (index, DEAD_MIRROR):
        monkeypatch.setenv("MLPLAB_TORCH_INDEX", url)
        torch_build.install(python, project()["dependencies"])
        assert installed(python) == ["torch==99+cpu", "torchvision==99+cpu"]
    assert "could not be had" not in capfd.readouterr().out


def test_an_index_that_refuses_or_stays_silent_leaves_it_to_pip(python, monkeypatch, capfd):
    monkeypatch.setenv("PIP_DEFAULT_TIMEOUT", "3600")
    monkeypatch.setattr(torch_build, "_SECONDS_OF_SILENCE", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for url in (DEAD_MIRROR, f"http://127.0.0.1:{silent.getsockname()[1]}"):
            monkeypatch.setenv("MLPLAB_TORCH_INDEX", url)
            torch_build.install(python, project()["dependencies"])
            assert "usual build is installed instead" in capfd.readouterr().out
    assert installed(python) == []


def test_every_dependency_has_a_lowest_version():
    assert [each for each in lowest_versions() if "==" not in each] == []
