import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

FINAL = ("finished", "stopped", "diverged", "failed")
# Nothing listens on the discard port, so a download fails without leaving this machine.
DEAD_MIRROR = "http://127.0.0.1:9"


def eventually(look, seconds=60):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return seen


def mlplab(*arguments):
    return [sys.executable, "-m", "mlplab", *map(str, arguments)]


def environment(**extra):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("MLPLAB_")}
    usual = {"MLPLAB_MIRROR": DEAD_MIRROR, "no_proxy": "*"}
    return clean | usual | extra


class Server:
    """The real command, in a process of its own."""

    def __init__(self, home, *options, env=None):
        self.home = home
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name) / "log"
        defaults = ["--port=0", "--workers=1", "--device=cpu", "--no-browser"]
        # It is read by name: on Windows, a seek on this handle would move the server's writing.
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                mlplab("--home", home, *defaults, *options),
                env=environment(**env or {}),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.link = eventually(self._first_link)[0]
        self.url = re.match(r"http://[^/]+", self.link)[0]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def _first_link(self):
        assert self.process.poll() is None, self.output()
        return re.search(r"http://\S+", self.output())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(30)
        self._scratch.cleanup()

    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def warm(self):
        eventually(lambda: self.get("/health")["ready"], 120)
        return self

    def get(self, path, **query):
        return self.http.get(f"/api{path}", params=query).raise_for_status().json()

    def post(self, path, body=None, **query):
        return self.http.post(f"/api{path}", json=body, params=query).raise_for_status().json()

    def upload(self, content, name="table.csv", **options):
        content = content.encode() if isinstance(content, str) else content
        return self.http.post("/api/datasets", files={"file": (name, content)}, data=options)

    def start(self, spec, **query):
        return self.post("/runs", spec, **query)["id"]

    def wait(self, run_id, *statuses, epoch=0, seconds=60):
        def look():
            run = self.get(f"/runs/{run_id}")
            return run if run["status"] in (statuses or FINAL) and run["epoch"] >= epoch else None

        return eventually(look, seconds)

    def train(self, spec):
        return self.wait(self.start(spec))

    def sweep(self, plan):
        return self.wait_for_sweep(self.post("/sweeps", plan)["id"])

    def wait_for_sweep(self, sweep_id):
        def look():
            sweep = self.get(f"/sweeps/{sweep_id}")
            return sweep if sweep["status"] in FINAL else None

        return eventually(look, 120)

    def socket(self, run_id, after=0, **options):
        url = f"{self.url.replace('http', 'ws')}/api/runs/{run_id}/stream?after={after}"
        return connect(url, proxy=None, max_size=None, **options)

    def messages(self, run_id, after=0):
        with self.socket(run_id, after) as socket:
            return [json.loads(message) for message in socket]
