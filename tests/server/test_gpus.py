"""A real server beside a card that works, or that PyTorch sees but cannot use."""

import subprocess
from pathlib import Path

import pytest

from tests.support.server import Server, environment, mlplab
from tests.support.specs import layer, linear, small

SMALL = small()
LARGE = small(layers=[linear(512), layer("relu"), linear(512)], batch_size=64, epochs=2)

# As with a real card, PyTorch offers it to any process that it is not hidden from.
SEEN = """
import os, sys
if "--multiprocessing-fork" in sys.argv:
    import torch._dynamo

    def refuse(*_):
        raise RuntimeError("CUDA error: out of memory\\nAdvice that is meant for programmers.")

    torch.cuda.is_available = lambda: os.environ.get("CUDA_VISIBLE_DEVICES") != "-1"
    torch.cuda.device_count = lambda: int(torch.cuda.is_available())
    torch.cuda.set_device = torch.accelerator.current_stream = refuse
"""
FULL = SEEN
FATAL = SEEN + "    torch.cuda.set_device = lambda _: os._exit(1)\n"
WORKING = f"""{SEEN}
    sys.path.append({str(Path(__file__).parents[2])!r})
    from tests.support.card import Card

    def plug_in(_, card=Card().plugged_in()):
        torch.cuda.is_available = lambda: False  # Else Adam would ask for the real stream.
        card.__enter__()

    torch.cuda.set_device = plug_in
"""


@pytest.fixture
def beside(tmp_path):
    def variables(card):
        (tmp_path / "sitecustomize.py").write_text(card, encoding="utf-8")
        return {"PYTHONPATH": str(tmp_path), "CUDA_VISIBLE_DEVICES": "0"}

    return variables


def devices_of(server):
    runs = [server.train(spec) for spec in (SMALL, LARGE)]
    assert [(run["status"], run["warning"]) for run in runs] == [("finished", None)] * 2
    assert all(server.get(f"/runs/{run['id']}/view")["layers"] for run in runs)
    assert "Traceback" not in server.output()
    return [run["device"] for run in runs]


@pytest.mark.parametrize(
    ("card", "cause"),
    [(FULL, "cannot use the GPU cuda:0: CUDA error: out of memory"), (FATAL, "as it started")],
    ids=["full", "fatal"],
)
def test_the_server_does_without_a_card_that_fails_and_says_why(card, cause, beside, tmp_path):
    with Server(tmp_path / "home", "--device=auto", env=beside(card)) as server:
        assert devices_of(server) == ["cpu", "cpu"]  # The large run does not wait for ever.
        health = server.warm().get("/health")
        assert [worker["device"] for worker in health["workers"]] == ["cpu"]
        assert cause in health["warning"]
        assert health["warning"] in server.output()
        assert "programmers" not in server.output()


def test_told_to_use_that_card_it_ends_with_a_plain_message(beside, tmp_path):
    command = mlplab("--home", tmp_path / "home", "--port=0", "--no-browser", "--device=cuda")
    ended = subprocess.run(
        command, env=environment(**beside(FULL)), capture_output=True, text=True, timeout=120
    )
    assert ended.returncode == 1
    assert "out of memory" in ended.stderr
    assert "Try --device cpu" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_small_runs_go_to_the_cpu_and_large_ones_to_the_card(beside, tmp_path):
    with Server(tmp_path / "home", "--device=auto", env=beside(WORKING)) as server:
        assert devices_of(server) == ["cpu", "cuda:0"]
        health = server.get("/health")
        assert [worker["device"] for worker in health["workers"]] == ["cpu", "cuda:0"]
        assert (health["ready"], health["warning"]) == (True, None)
