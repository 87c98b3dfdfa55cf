"""The container's settings, read from its files and given to the real server."""

import re

import httpx
import pytest
import yaml
from distributed.cli.dask_worker import main as dask_worker

from scripts.check_server import use_server
from scripts.environment import ROOT
from tests.support.server import Server, eventually


def services(file):
    return yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))["services"]


def of_the_image():
    lines = re.findall("^ENV .*", (ROOT / "Dockerfile").read_text(encoding="utf-8"), re.M)
    return dict(re.findall(r"(MLPLAB_\w+)=(\S+)", " ".join(lines)))


def of_compose(**shell):
    passed = services("docker-compose.yml")["mlplab"]["environment"]
    return of_the_image() | {
        name: re.sub(r"\$\{(\w+):-(.*?)}", lambda found: shell.get(found[1], found[2]), value)
        for name, value in passed.items()
    }


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        (of_the_image(), "localhost"),
        (of_compose(), "localhost"),
        (of_compose(MLPLAB_ALLOW_HOST="lab.example,other.example"), "lab.example"),
    ],
)
def test_the_class_link_bears_a_name_that_is_known_outside(settings, name, tmp_path):
    with Server(tmp_path, env=settings) as server:
        link = httpx.URL(eventually(lambda: re.findall(r"http://\S+", server.output())[1:])[0])
        assert (link.host, link.port) == (name, httpx.URL(server.url).port)
        opened = server.http.get(link.raw_path.decode(), headers={"Host": link.netloc.decode()})
        assert opened.status_code == 303


def test_the_owners_link_leads_to_a_trained_run(tmp_path):
    with Server(tmp_path, env=of_compose(MLPLAB_TOKEN="sesame")) as server:
        use_server(server.link)
        server.http.headers["Authorization"] = "Bearer sesame"
        assert [run["status"] for run in server.get("/runs")] == ["finished"]


def test_the_gpu_override_gives_a_dask_worker_cuda_a_card_and_the_resource():
    override = services("docker-compose.gpu.yml")
    worker = services("docker-compose.yml")["worker"] | override["worker"]
    assert re.search(r"/cu\d+$", worker["build"]["args"]["TORCH_INDEX"])
    assert worker["build"] == override["mlplab"]["build"]
    assert worker["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]
    arguments = [*worker["entrypoint"][2:], *worker["command"]]
    assert dask_worker.make_context("worker", arguments).params["resources"] == "GPU=1"
