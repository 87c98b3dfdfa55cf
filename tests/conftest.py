import os
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import HealthCheck, settings
from sklearn.datasets import load_digits

from benchmarks.stand_in import write_mnist
from mlplab.data.loading import Datasets
from mlplab.spec.table_folder import (
    new_table_id,
)
from mlplab.spec.tables import Reading
from mlplab.tables.ingest import ingest
from tests.support.server import Server
from tests.support.tables import TABLES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# As in a worker.
torch.set_flush_denormal(True)
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def real_images():
    """A torchvision root with the real MNIST and Fashion-MNIST."""
    if "MLPLAB_TEST_IMAGES" not in os.environ:
        pytest.skip("MLPLAB_TEST_IMAGES does not name a folder with the real image sets")
    return Path(os.environ["MLPLAB_TEST_IMAGES"])


@pytest.fixture(scope="session")
def real_tables():
    if "MLPLAB_TEST_TABLES" not in os.environ:
        pytest.skip("MLPLAB_TEST_TABLES does not name a folder with the benchmark's tables")
    return Path(os.environ["MLPLAB_TEST_TABLES"])


@pytest.fixture(scope="session")
def more_tables():
    if "MLPLAB_TEST_MORE_TABLES" not in os.environ:
        pytest.skip("MLPLAB_TEST_MORE_TABLES does not name a folder with the further real tables")
    return Path(os.environ["MLPLAB_TEST_MORE_TABLES"])


@pytest.fixture
def upload():
    """Reads a file as the server's helper does, and gives its table."""

    def read(content, **reading):
        table_id = new_table_id()
        folder = TABLES.folder_of(table_id)
        folder.mkdir()
        (folder / "original").write_bytes(content.encode() if isinstance(content, str) else content)
        ingest(folder, table_id, "table.csv", Reading(**reading))
        return TABLES.get(table_id)

    return read


@pytest.fixture(scope="session")
def small_images(tmp_path_factory):
    """A torchvision root with a small stand-in for MNIST, and no Fashion-MNIST."""
    digits = load_digits()
    enlarged = np.pad(np.kron(digits.images, np.ones((3, 3))), ((0, 0), (2, 2), (2, 2))) * 15.9
    return write_mnist(tmp_path_factory.mktemp("images"), enlarged, digits.target, 1500)


@pytest.fixture(scope="session")
def datasets(small_images):
    return Datasets(small_images, torch.device("cpu"))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, small_images):
    with Server(
        tmp_path_factory.mktemp("home"), "--data-dir", small_images, "--workers=2"
    ) as server:
        yield server.warm()


@pytest.fixture
def server(shared_server):
    yield shared_server
    for run in shared_server.get("/runs"):
        if run["status"] in ("queued", "running", "paused"):
            shared_server.http.delete(f"/api/runs/{run['id']}")
    assert "Traceback" not in shared_server.output()
