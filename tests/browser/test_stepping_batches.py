from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import small


def test_the_picture_follows_each_batch(visit, server):
    tab = visit(small(lr=0.1))
    expect(tab.status).to_have_text("Finished")
    finished = tab.run_id
    tab.button("Reset").click()
    run_id = eventually(lambda: tab.run_id != finished and tab.run_id)
    for _ in range(3):
        before = tab.surface()
        server.post(f"/runs/{run_id}/step", by="batch")
        server.wait(run_id, "paused")
        eventually(lambda before=before: (tab.surface() != before).any(), 20)
    expect(tab.epoch).to_have_text("0")
