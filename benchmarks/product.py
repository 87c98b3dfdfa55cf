"""mlplab as users call it: a real server, over REST, with a reader on the socket."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil
from websockets.sync.client import connect

from mlplab.spec.experiment import Spec


class Product:
    def __init__(self, pid: int, link: str, home: Path) -> None:
        self.home = home
        self.pid = pid
        self.link = link
        self._api = f"{link}api"
        self._http = httpx.Client(base_url=self._api, timeout=600, trust_env=False)
        while not (health := self.call("GET", "/health"))["ready"]:
            time.sleep(0.1)
        self.worker_pids: list[int] = [worker["pid"] for worker in health["workers"]]

    def call(self, method: str, path: str, spec: Spec | None = None, **query: Any) -> Any:
        content = spec.model_dump_json() if spec else None
        response = self._http.request(method, path, content=content, params=query)
        return response.raise_for_status().json()

    def helper_pids(self) -> list[int]:
        children = psutil.Process(self.pid).children()
        return [child.pid for child in children if child.pid not in self.worker_pids]

    def upload(self, file: Path) -> Any:
        with file.open("rb") as content:
            return self._http.post("/datasets", files={"file": content}).raise_for_status().json()

    def post(self, path: str, body: object) -> Any:
        return self._http.post(path, json=body).raise_for_status().json()

    def send(self, path: str, content: bytes) -> bytes:
        return self._http.post(path, files={"file": content}).raise_for_status().content

    def fetch(self, path: str, body: bytes | None = None) -> bytes:
        return (
            self._http.request("POST" if body else "GET", path, content=body)
            .raise_for_status()
            .content
        )

    def stream(self, run_id: str) -> str:
        return f"{self._api.replace('http', 'ws', 1)}/runs/{run_id}/stream"

    def follow(self, spec: Spec, **query: Any) -> Iterator[dict[str, Any]]:
        return self.messages(self.call("POST", "/runs", spec, **query)["id"])

    def messages(self, run_id: str) -> Iterator[dict[str, Any]]:
        with connect(self.stream(run_id), proxy=None, max_size=None) as socket:
            yield from map(json.loads, socket)

    def seconds(self, spec: Spec) -> float:
        return self.train(spec.model_dump(mode="json"))[1]

    def train(self, spec: dict[str, Any]) -> tuple[dict[str, Any], float]:
        """The run, and the seconds from the POST to its final status."""
        start = time.perf_counter()
        run = self.run_to_the_end(spec)
        seconds = time.perf_counter() - start
        if run["status"] != "finished" or run["warning"]:
            raise RuntimeError(f"The run did not go as it should: {run}")
        return run, seconds

    def run_to_the_end(self, spec: dict[str, Any]) -> Any:
        *_, last = self.messages(self.post("/runs", spec)["id"])
        return last["run"]

    def seconds_to_first_point(self, spec: Spec) -> float:
        """The calls that the page makes for an edit, while the edit before is still training."""
        start = time.perf_counter()
        self.call("POST", "/inspect", spec)
        messages = self.follow(spec, draft=True, client="benchmark", pace=30)
        next(message for message in messages if message["type"] == "metrics")
        return time.perf_counter() - start


@contextmanager
def serve(
    data_dir: Path, device: str, *options: str, prepare: Callable[[Path], object] = id
) -> Iterator[Product]:
    with TemporaryDirectory() as home:
        prepare(Path(home))
        command = [sys.executable, "-m", "mlplab", "--port=0", "--no-browser", *options]
        command += [f"--home={home}", f"--data-dir={data_dir}", f"--device={device}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield Product(server.pid, server.stdout.readline().split()[-1], Path(home))
            finally:
                server.terminate()
