import gzip
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mlplab.data.image_files import FILES, is_present
from tests.support.server import DEAD_MIRROR, Server, environment, mlplab
from tests.support.specs import small


@contextmanager
def serving(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as mirror:
        threading.Thread(target=mirror.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{mirror.server_port}"
        finally:
            mirror.shutdown()


def download(data_dir, mirror):
    command = mlplab("download", "mnist", "--data-dir", data_dir, "--mirror", mirror)
    return subprocess.run(command, env=environment(), capture_output=True, text=True)


def archive(source, target):
    raw = target / "MNIST" / "raw"
    raw.mkdir(parents=True)
    for file in FILES:
        (raw / f"{file}.gz").write_bytes(gzip.compress((source / "MNIST/raw" / file).read_bytes()))
    return raw


@pytest.fixture
def real_archives(real_images):
    if not (real_images / "MNIST/raw" / f"{FILES[0]}.gz").exists():
        pytest.skip("MLPLAB_TEST_IMAGES holds MNIST unpacked only")
    return real_images


def test_download_replaces_what_was_left_half_done(real_archives, tmp_path):
    raw = shutil.copytree(real_archives / "MNIST/raw", tmp_path / "MNIST/raw")
    for half in (raw / FILES[0], raw / f"{FILES[0]}.gz"):
        half.write_bytes(half.read_bytes()[:100_000])
    assert not is_present("mnist", tmp_path)
    with serving(real_archives / "MNIST/raw") as mirror:
        assert download(tmp_path, mirror).returncode == 0
    assert (raw / FILES[0]).read_bytes() == (real_archives / "MNIST/raw" / FILES[0]).read_bytes()


def test_the_first_run_downloads_with_progress(real_archives, tmp_path):
    with serving(real_archives) as mirror, Server(tmp_path, "--mirror", mirror) as server:
        messages = server.messages(server.start(small("mnist", [], epochs=1, batch_size=512)))
        assert next(each for each in server.get("/datasets") if each["name"] == "mnist")[
            "available"
        ]
    assert max(each["fraction"] for each in messages if each.get("stage") == "download") > 0.5
    assert messages[-1]["run"]["test"]["accuracy"] > 0.85


def test_with_no_network_the_run_fails_and_says_where_the_files_go(server, small_images):
    run = server.train(small("fashion_mnist"))
    assert run["status"] == "failed"
    assert str(small_images / "FashionMNIST" / "raw") in run["error"]
    assert "t10k-labels-idx1-ubyte.gz" in run["error"]


def test_archives_put_there_by_hand_need_no_network(small_images, tmp_path):
    archive(small_images, tmp_path)
    assert download(tmp_path, DEAD_MIRROR).returncode == 0
    assert is_present("mnist", tmp_path)


def test_other_files_than_the_real_ones_are_refused_and_leave_nothing(small_images, tmp_path):
    with serving(archive(small_images, tmp_path / "mirror")) as mirror:
        result = download(tmp_path / "data", mirror)
    assert (result.returncode, "corrupted" in result.stderr) == (1, True)
    assert [path for path in (tmp_path / "data").rglob("*") if path.is_file()] == []


def test_a_mirror_that_never_answers_is_given_up(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        result = download(tmp_path, f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert (result.returncode, "no answer" in result.stderr) == (1, True)
