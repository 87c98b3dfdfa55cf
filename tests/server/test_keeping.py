"""What is kept from the leftovers, and what waits for the disk."""

import asyncio
import io
import os
from contextlib import closing
from pathlib import Path

import pytest

from mlplab.scheduler.admission import Admission
from mlplab.scheduler.uploads import Uploads
from mlplab.spec.tables import Reading
from mlplab.store.database import Store
from mlplab.store.home import Home
from mlplab.workers.helpers import Helpers
from tests.support.specs import small
from tests.support.tables import as_csv, houses

USES = {
    "keep": ("POST", "/keep", None),
    "name": ("PATCH", "", {"name": "Mine"}),
    "predict": ("POST", "/predict", {"rows": [{"x1": 0, "x2": 0}]}),
    "export": ("GET", "/export/csv", None),
}


@pytest.mark.parametrize("use", USES)
def test_a_draft_that_is_used_is_listed_and_neither_stopped_nor_cleared(server, use):
    method, path, body = USES[use]
    run_id = server.start(small(epochs=None), draft=True, client=use, pace=20)
    server.wait(run_id, "running", epoch=1)
    server.http.request(method, f"/api/runs/{run_id}{path}", json=body).raise_for_status()
    edit = server.wait(server.start(small(), draft=True, client=use))["id"]
    assert server.post(f"/runs/{run_id}/leave", client=use)["status"] == "running"
    server.post(f"/runs/{run_id}/stop")
    server.http.delete("/api/leftovers")
    assert server.get("/runs", leftover=False)[0]["id"] == run_id
    assert server.http.get(f"/api/runs/{edit}").status_code == 404


def test_only_the_client_that_started_a_draft_stops_it_by_leaving(server):
    run_id = server.start(small(epochs=None), draft=True, client="first tab", pace=20)
    server.wait(run_id, "running")
    assert server.post(f"/runs/{run_id}/leave", client="second tab")["status"] == "running"
    assert server.post(f"/runs/{run_id}/leave", client="first tab")["status"] == "stopped"


@pytest.fixture
def synced(monkeypatch):
    """The paths that were synced, as they were named at that moment."""
    if not Path("/proc/self/fd").exists():
        pytest.skip("needs /proc")
    paths, fsync = [], os.fsync

    def noting(descriptor):
        paths.append(Path(f"/proc/self/fd/{descriptor}").readlink())
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noting)
    return paths


def test_the_token_is_synced_before_it_gets_its_name_and_its_folder_after(tmp_path, synced):
    with closing(Home(tmp_path)) as home:
        synced.clear()
        home.token()
    assert synced == [tmp_path / "token.part", tmp_path]


def test_so_is_an_upload_while_other_commits_do_not_wait(tmp_path, synced):
    async def upload(store):
        with closing(Helpers()) as helpers:
            content = io.BytesIO(as_csv(houses()).encode())
            uploads = Uploads(home.tables, helpers, store, Admission(store, 1, 1))
            return await uploads.add(content, "a.csv", Reading(), "")

    with closing(Home(tmp_path)) as home, closing(Store(home)) as store:
        statements = []
        store._db.set_trace_callback(statements.append)
        table = asyncio.run(upload(store))
    *files, folder, parent = synced
    assert {file.name for file in files} == {"original", "rows.safetensors", "table.json"}
    assert (folder.name, parent) == (table.id, home.tables.root)
    assert folder != parent / table.id
    waits, _, insert, _, waits_no_more = statements[:5]
    assert ("FULL" in waits, table.id in insert, "NORMAL" in waits_no_more) == (True,) * 3
