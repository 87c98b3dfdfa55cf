from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.specs import small


def test_the_picture_follows_each_batch(visit, server):
    tab = visit(small(lr=0.1))
    expect(tab.status).to_have_text("Finished")
    finished = tab.run_id
    tab.button("Reset").click()
    run_id = eventually(lambda: tab.run_id != finished and tab.run_id)
    points = tab.page.get_by_test_id("points")
    for batch in (1, 2, 3):
        before, dots = tab.surface(), tab.pixels(points)
        tab.button("One batch").click()
        expect(tab.status).to_contain_text(f"Batch {batch} of ")
        assert server.get(f"/runs/{run_id}")["batch"]["number"] == batch
        eventually(lambda dots=dots: (tab.pixels(points) != dots).any(), 20)
        eventually(lambda before=before: (tab.surface() != before).any(), 20)
    expect(tab.epoch).to_have_text("0")
