"""Writes the small home that later versions must open. Run it once for each format version."""

import json
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mlplab.spec.shorthand import hidden_layers
from mlplab.store.formats import FORMAT_VERSION
from scripts.environment import ROOT
from scripts.faults import Victim

TABLE = "size,town,price\n" + "".join(
    f"{n % 17},{'ab'[n % 2]},{n % 17 * 3 + n % 2}\n" for n in range(60)
)
ROWS = {"rows": [{"x1": 1, "x2": -2, "size": None, "town": "a"}]}


def fill(server: Victim) -> dict[str, object]:
    """Gives what the server answers for each address."""
    table = server.call("POST", "/datasets", files={"file": ("houses.csv", TABLE.encode())})["id"]
    layers = [{"type": "periodic"}, *hidden_layers([3], "batchnorm", "relu")]
    spec = {"data": {"name": "xor"}, "layers": layers, "train": {"epochs": 3}}
    of_table = {**spec, "data": {"name": table, "target": "price"}}
    runs = [server.call("POST", "/runs", json=each)["id"] for each in (spec, of_table)]
    sweep = server.call("POST", "/sweeps", json={"spec": spec, "seeds": 2})["id"]
    while server.call("GET", f"/sweeps/{sweep}")["status"] == "running":
        time.sleep(0.1)
    slow = {"data": {"name": "xor", "samples": 10_000}, "train": {"epochs": 400, "batch_size": 1}}
    server.call("POST", "/runs", json=slow)
    while not any((server.home / "checkpoints").glob("*.safetensors")):
        time.sleep(0.01)
    server.process.terminate()
    server.process.wait()
    server.start()
    paths = ["/runs", "/sweeps", f"/datasets/{table}", *(f"/runs/{run}/metrics" for run in runs)]
    predictions = {run: server.call("POST", f"/runs/{run}/predict", json=ROWS) for run in runs}
    return {
        "answers": {path: server.call("GET", path) for path in paths},
        "rows": ROWS,
        "predictions": predictions,
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        server = Victim(Path(folder))
        expected = fill(server)
        server.process.terminate()
        server.process.wait()
        home = ROOT / "tests" / "homes" / str(FORMAT_VERSION)
        shutil.copytree(folder, home, ignore=shutil.ignore_patterns("log", "lock", "scratch"))
        (home / "expected.json").write_text(json.dumps(expected))
