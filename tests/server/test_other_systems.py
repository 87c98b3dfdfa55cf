"""What Windows does otherwise, brought about on any system."""

import json
import subprocess
from pathlib import Path

from mlplab.server.app import STATIC
from tests.support.server import Server, environment, mlplab
from tests.support.specs import small

TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
# What Python writes to a file or a pipe on a western Windows.
CODE_PAGE = {"PYTHONIOENCODING": "cp1252"}


def test_the_pages_files_keep_their_types_whatever_the_system_says(tmp_path):
    registry = tmp_path / "mime.types"
    registry.write_text("text/plain html js css svg", encoding="utf-8")
    (tmp_path / "sitecustomize.py").write_text(
        f"import mimetypes; mimetypes.init([{str(registry)!r}])", encoding="utf-8"
    )
    files = {f"/assets/{file.name}": file for file in (STATIC / "assets").iterdir()}
    files |= {"/": Path("index.html"), "/docs": Path("docs.html")}
    with Server(tmp_path / "home", env={"PYTHONPATH": str(tmp_path)}) as server:
        served = {
            (file.suffix, server.http.get(path).headers["content-type"].partition(";")[0])
            for path, file in files.items()
        }
    assert served == set(TYPES.items())


def test_a_server_starts_in_a_home_that_the_code_page_cannot_spell(tmp_path):
    with Server(tmp_path / "实验", env=CODE_PAGE) as server:
        assert "ready" in server.get("/health")
        assert "实验" in server.output()


def test_so_does_one_that_a_command_starts(tmp_path):
    (spec := tmp_path / "spec.json").write_text(json.dumps(small()), encoding="utf-8")
    command = mlplab("train", spec, "--json", "--home", tmp_path / "实验")
    printed = subprocess.check_output(command, env=environment(**CODE_PAGE))
    assert json.loads(printed)["status"] == "finished"
