"""Kills workers and the server at random moments, and checks that nothing acknowledged is lost.

python -m scripts.faults [KILLS [SEED]]
"""

import json
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from mlplab.spec.shorthand import Document, hidden_layers

_ROWS = {"rows": [{"x1": 1, "x2": -2}]}
_MOST_UNENDED = 3


class Victim:
    """A server that is killed and started again on one home."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.start()

    def start(self) -> None:
        options = [f"--home={self.home}", "--port=0", "--no-browser", "--workers=2", "--device=cpu"]
        with (self.home / "log").open("a") as log:
            command = [sys.executable, "-m", "mlplab", *options]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        assert self.process.stdout
        link = self.process.stdout.readline().split()[-1]
        self.http = httpx.Client(base_url=f"{link}api", timeout=120, trust_env=False)

    def call(self, method: str, path: str, **options: Any) -> Any:
        return self.http.request(method, path, **options).raise_for_status().json()

    def kill(self) -> None:
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        self.process.wait()
        deadline = time.monotonic() + 30
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    assert time.monotonic() < deadline, f"{child} was left behind"
                    time.sleep(0.02)


class User(threading.Thread):
    """Keeps the server busy, and notes all that it acknowledges."""

    def __init__(self, victim: Victim, rng: Random) -> None:
        super().__init__(daemon=True)
        self.victim, self.rng = victim, rng
        self.is_done = False
        self.tables: list[Document] = []
        self.sweeps: list[str] = []
        self.unended: dict[str, Document | None] = {}
        """Paths of runs and sweeps, with the spec of each run."""
        self.runs: dict[str, Document] = {}
        self.finished: dict[str, Document] = {}

    def run(self) -> None:
        while not self.is_done:
            with suppress(httpx.TransportError):
                self.tend()
                self.act()
            time.sleep(0.05)

    def act(self) -> None:
        call, rng = self.victim.call, self.rng
        if rng.random() < 0.1:
            lines = [f"{rng.random()},{rng.choice('abc')}" for _ in range(3000)]
            self.tables.append(
                call("POST", "/datasets", files={"file": "\n".join(["x,y", *lines]).encode()})
            )
        elif len(self.unended) < _MOST_UNENDED and rng.random() < 0.3:
            plan = {"spec": _spec(rng.randrange(2), 400), "vary": {"width": [4, 8]}, "seeds": 3}
            self.sweeps.append(path := f"/sweeps/{call('POST', '/sweeps', json=plan)['id']}")
            self.unended[path] = None
        elif len(self.unended) < _MOST_UNENDED:
            spec = _spec(rng.randrange(3), 900)
            self.runs[path := f"/runs/{call('POST', '/runs', json=spec)['id']}"] = spec
            self.unended[path] = spec

    def tend(self) -> None:
        for path in list(self.unended):
            seen = self.victim.call("GET", path)
            if seen["status"] == "interrupted":
                self.victim.call("POST", f"{path}/resume")
            elif seen["status"] not in ("queued", "running"):
                assert seen["status"] == "finished", seen
                self.finished[path] = seen
                del self.unended[path]


def _spec(seed: int, epochs: int) -> Document:
    layers = hidden_layers([16, 16], "batchnorm", "relu", {"type": "dropout", "p": 0.1})
    data = {"name": "spiral", "samples": 3000}  # A run must last long enough to be hit.
    return {"data": data, "layers": layers, "train": {"epochs": epochs, "seed": seed}}


def torment(home: Path, kills: int, seed: int) -> Counter[str]:
    rng, victim, tally = Random(seed), Victim(home), Counter[str]()
    user = User(victim, Random(seed + 1))
    user.start()
    try:
        while tally["workers killed"] + tally["servers killed"] < kills:
            while not (workers := victim.call("GET", "/health")["workers"]):
                time.sleep(0.05)
            time.sleep(rng.uniform(0, 2))
            tally["with a checkpoint on disk"] += any((home / "checkpoints").iterdir())
            if rng.random() < 0.3:
                victim.kill()
                victim.start()
                tally["servers killed"] += 1
            else:
                with suppress(psutil.NoSuchProcess):
                    psutil.Process(rng.choice(workers)["pid"]).kill()
                    tally["workers killed"] += 1
            assert user.is_alive(), "something was refused, or failed"
        user.is_done = True
        user.join()
        while user.unended:
            user.tend()
            time.sleep(0.1)
        _check(victim, user)
    finally:
        victim.kill()
    assert "Traceback" not in (log := (home / "log").read_text()), log
    return tally + Counter(runs=len(user.runs), sweeps=len(user.sweeps), uploads=len(user.tables))


def _check(victim: Victim, user: User) -> None:
    for table in user.tables:
        assert victim.call("GET", f"/datasets/{table['id']}") == table
    for path, seen in user.finished.items():
        assert victim.call("GET", path) == seen
    calm = User(victim, user.rng)
    expected: dict[str, str] = {}
    for path in [*user.runs, *user.sweeps]:
        first = (
            path if path in user.runs else f"/runs/{user.finished[path]['groups'][0]['runs'][0]}"
        )
        spec = victim.call("GET", first)["spec"]
        if (key := json.dumps(spec)) not in expected:
            plan = {"spec": spec, "vary": {"width": [4, 8]}, "seeds": 3}
            kind, body = ("/runs", spec) if path in user.runs else ("/sweeps", plan)
            calm.unended[again := f"{kind}/{victim.call('POST', kind, json=body)['id']}"] = None
            while calm.unended:
                calm.tend()
                time.sleep(0.1)
            expected[key] = _results(victim, again)
        assert _results(victim, path) == expected[key], f"{path} differs from an undisturbed one"


def _results(victim: Victim, path: str) -> str:
    if groups := victim.call("GET", path).get("groups"):
        return "".join(_results(victim, f"/runs/{run}") for each in groups for run in each["runs"])
    curve = victim.call("GET", f"{path}/metrics")
    return json.dumps([curve, victim.call("POST", f"{path}/predict", json=_ROWS)])


if __name__ == "__main__":
    given = [*map(int, sys.argv[1:])]
    with TemporaryDirectory() as folder:
        outcome = torment(Path(folder), *given, *[200, 0][len(given) :])
    print("Nothing was lost:", ", ".join(f"{count} {what}" for what, count in outcome.items()))
