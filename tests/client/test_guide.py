"""Runs the examples of the manual as they are printed."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mlplab.client import Client
from mlplab.errors import BadInputError, NotFoundError, PlainError
from scripts.environment import ROOT
from tests.support.server import DEAD_MIRROR, environment
from tests.support.specs import small
from tests.support.tables import as_csv, houses


def blocks(page, language):
    return "\n".join(
        re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
    )


def execute(command, server, folder):
    (folder / "houses.csv").write_bytes(as_csv(houses()).encode())
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = environment(PATH=path, MLPLAB_HOME=str(server.home))
    return subprocess.check_output(command, cwd=folder, env=settings, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs bash")
def test_the_rest_guide(server, tmp_path):
    script = blocks("docs/rest-guide.md", "sh").replace("localhost:8000", server.url[7:])
    out = execute(["bash", "-euo", "pipefail", "-c", script], server, tmp_path)
    for sign in (
        "epoch 40 ",
        "finished",
        '"predictions":[0,1]',
        '"findings":[]',
        '"verdict":"best"',
        '"notes"',
    ):
        assert sign in out
    assert (tmp_path / "model.zip").read_bytes().startswith(b"PK")
    assert len((tmp_path / "predicted.csv").read_text("utf-8").splitlines()) == 201


def test_the_clients_example(server, tmp_path):
    out = execute([sys.executable, "-c", blocks("docs/scripting.md", "python")], server, tmp_path)
    assert "val_loss" in out and "best" in out and "wrong-encoding {" in out


def test_the_client_follows_each_epoch_and_raises_plain_errors(server):
    with Client(server.link) as lab:
        run = lab.submit(small())
        assert (
            list(lab.follow(run))
            == lab.metrics(run).to_dicts()
            == server.get(f"/runs/{run.id}/metrics")
        )
        with pytest.raises(BadInputError, match='Did you mean "lr"'):
            lab.submit(small(learning_rate=1))
        with pytest.raises(NotFoundError):
            lab.get("nothing")
    with Client(DEAD_MIRROR) as lab, pytest.raises(PlainError, match="No mlplab answers"):
        lab.get("any")
