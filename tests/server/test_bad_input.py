"""Each stated limit, and generated requests, against a server whose memory is capped."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from mlplab.spec import limits
from tests.support.server import Server, environment
from tests.support.specs import layer, linear, small

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as server:
        yield server.warm()
        assert "Traceback" not in server.output()
        assert psutil.Process(server.process.pid).memory_info().rss < 300e6


def nested(depth):
    return [layer("residual", layers=nested(depth - 1))] if depth else []


def workbook_bomb():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = limits.UNPACKED_BYTES + 1
    return content.getvalue()


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/runs", lambda: " " * 2**21, "larger than 1 MB"),
        ("/runs", lambda: "[" * 100_000, "nests too deeply"),
        ("/runs", lambda: small(layers=nested(5)), "nest at most 4"),
        ("/runs", lambda: small(layers=[layer("relu")] * 257), "at most 256"),
        ("/runs", lambda: small(layers=[linear(16_384)] * 200), "limit is 50,000,000"),
        (
            "/runs",
            lambda: small({"name": "xor", "samples": 10**6}, [linear(16_384)], batch_size=10**6),
            "rows at once",
        ),
        ("/runs", lambda: small({"name": "xor", "samples": 10**9}), "1000000"),
        (
            "/sweeps",
            lambda: {
                "spec": small(),
                "vary": {key: list(range(1, 999)) for key in ("width", "depth", "train.epochs")},
            },
            "1,024 groups",
        ),
        ("/import", lambda: {"text": "(" * 99_000}, "no network"),
        ("/import", lambda: {"text": "a(" * 49_000}, "too long"),
        ("/datasets", lambda: b"a,b\n" + b"1,2\n" * (limits.TABLE_ROWS + 200), "5,000,000"),
        ("/datasets", lambda: (b"1," * limits.TABLE_COLUMNS + b"1\n") * 5, "2,000"),
        ("/datasets", workbook_bomb, "unpack"),
    ],
)
def test_input_past_a_limit_is_refused(capped, path, body, words):
    process = psutil.Process(capped.process.pid)
    room = process.memory_info().data + 500 * 2**20
    content = body()
    if isinstance(content, bytes):
        answer = capped.upload(content)  # Its helper has caps of its own.
    else:
        process.rlimit(psutil.RLIMIT_DATA, (room, psutil.RLIM_INFINITY))
        answer = capped.http.post(
            f"/api{path}", content=content if isinstance(content, str) else json.dumps(content)
        )
        process.rlimit(psutil.RLIMIT_DATA, (psutil.RLIM_INFINITY,) * 2)
    assert answer.status_code in (413, 422)
    assert words in answer.json()["detail"]


def test_the_queue_has_an_end(capped):
    plan = {"spec": small(layers=[linear(600)] * 2, epochs=10**6), "seeds": 5500}
    first = capped.post("/sweeps", plan)
    refused = capped.http.post("/api/sweeps", json=plan)
    assert (refused.status_code, "Wait, or stop some" in refused.text) == (429, True)
    assert capped.train(small())["status"] == "finished"
    capped.http.delete(f"/api/sweeps/{first['id']}").raise_for_status()


def test_schemathesis_finds_no_server_error(capped, tmp_path):
    # So that the routes of a run are tried on one that exists.
    run_id = capped.train(small())["id"]
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\nrun_id = "{run_id}"')
    options = ["--checks=not_a_server_error", "--phases=fuzzing", "--max-examples=8", "--seed=1"]
    options += [
        "--exclude-operation-id=delete_run",
        "--exclude-operation-id=export_run",
        "--suppress-health-check=all",
        "--request-timeout=120",
    ]
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{capped.url}/openapi.json",
        *options,
    ]
    result = subprocess.run(
        command, cwd=tmp_path, env=environment(), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout[-5000:]
