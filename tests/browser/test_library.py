import pytest
from playwright.sync_api import expect

from mlplab.messages import Message
from tests.support.server import Server, eventually
from tests.support.specs import layer, linear, small


def test_a_link_holds_the_whole_experiment(visit):
    first = visit(small("moons", lr=0.03, seed=7))
    first.chip("LayerNorm").click()
    first.expect_layers("8 relu layernorm")
    second = visit(url=first.page.url)
    expect(second.status).to_have_text("Finished")
    assert second.spec == first.spec


def test_a_broken_link_says_so_and_opens_the_default(visit):
    tab = visit({"data": {"name": "nope"}})
    expect(tab.page.get_by_text("could not be read")).to_be_visible()
    expect(tab.status).to_have_text("Training")
    tab.expect_refusals()


def test_presets(visit, server):
    tab = visit(small())
    tab.button("Presets").click()
    choices = tab.page.get_by_role("dialog").locator("section button")
    expect(choices).to_have_count(len(server.get("/presets")))
    choices.filter(has_text="Residual blocks").click()
    tab.expect_layers("16 relu" + " (16 relu 16) relu" * 3)
    tab.expect_epoch(10)


def test_past_runs_open_rename_and_delete(visit, server):
    tab = visit(small())
    expect(tab.status).to_have_text("Finished")
    run = server.train(small("iris", [linear(5), layer("elu")], epochs=7))
    name = "<img src=x onerror=alert(1)> 鸢尾花"

    tab.button("Runs").click()
    row = tab.page.get_by_role("row").nth(1)
    tab.enter("Run name", name, row)
    eventually(lambda: server.get(f"/runs/{run['id']}")["name"] == name)
    tab.button("Open", row).click()
    tab.expect_layers("5 elu")
    expect(tab.epoch).to_have_text("7")
    assert tab.run_id == server.get("/runs")[0]["id"] == run["id"]

    tab.button("Runs").click()
    expect(row.get_by_label("Run name")).to_have_value(name)
    tab.button("Delete", row).click()
    tab.button("Delete for good").click()
    expect(tab.status).to_have_text("Not trained yet")
    assert server.http.get(f"/api/runs/{run['id']}").status_code == 404


def test_the_runs_of_edits_are_folded_away_and_cleared_only_when_asked(visit, server):
    on_purpose = server.train(small())["id"]
    tab, drafts = visit(small(epochs=12)), []
    for _ in range(4):
        eventually(lambda: tab.run_id not in drafts)
        expect(tab.status).to_have_text("Finished")
        drafts.append(tab.run_id)
        if len(drafts) < 4:
            tab.button("Units: more").click()
    named, _, ghost, shown = drafts
    server.http.patch(f"/api/runs/{named}", json={"name": "Keep me"})

    tab.button("Runs").click()
    expect(tab.page.get_by_label("Run name").nth(1)).to_have_value("Keep me")
    tab.page.get_by_text("Runs left behind by edits").click()
    tab.button("Clear these").click()
    assert set(drafts) <= {run["id"] for run in server.get("/runs")}
    tab.button("Delete for good").click()
    eventually(lambda: [run["id"] for run in server.get("/runs", leftover=True)] == [shown, ghost])
    assert [run["id"] for run in server.get("/runs", leftover=False)[:2]] == [named, on_purpose]


def test_runs_lists_the_run_on_show_and_tells_edits_apart_by_what_changed(visit):
    tab = visit(small(layers=[linear(8), layer("relu"), linear(8), layer("relu")]))
    page = tab.page
    for edit in (
        lambda: tab.enter("Learning rate", 0.03),
        page.get_by_label("ReLU on").last.click,
        tab.chip("Dropout").click,
    ):
        expect(tab.status).to_have_text("Finished")
        before = tab.run_id
        edit()
        eventually(lambda before=before: tab.run_id != before)

    tab.button("Runs").click()
    shown, changes = (
        page.get_by_role("row").filter(has_text="On show"),
        "Changes from the run before",
    )
    expect(shown.get_by_label(changes)).to_have_text("added Dropout")
    page.get_by_text("Runs left behind by edits").click()
    leftovers = page.get_by_role("dialog").get_by_role("group").get_by_label(changes)
    expect(leftovers.nth(0)).to_have_text("ReLU 2 off")
    expect(leftovers.nth(1)).to_have_text("Learning rate 0.01 → 0.03")
    expect(shown).to_have_count(1)


def test_the_api_docs_work_offline(visit, server):
    page = visit(small()).page
    page.goto(f"{server.url}/docs")
    page.get_by_text("/api/health").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ready": true')


def test_the_link_with_a_token_opens_the_playground_and_is_not_passed_on(visit, tmp_path):
    with Server(tmp_path, "--token=sesame") as server:
        tab = visit(url=server.link)
        tab.expect_epoch(2)
        assert "sesame" not in tab.page.url
        tab.page.close()


@pytest.mark.parametrize("most", [100, 3], ids=["as Safari", "stricter"])
def test_the_address_ends_up_right_in_a_browser_that_limits_its_changes(visit, most):
    limit = f"""
        const replace = history.replaceState.bind(history);
        window.left = {most};
        history.replaceState = (...given) => {{
            if (left-- <= 0) throw new DOMException("Too many calls", "SecurityError");
            replace(...given);
        }};"""
    tab = visit(small("mnist"), prepare=lambda page: page.add_init_script(limit))
    for epochs in range(1, 121):
        with tab.page.expect_response("**/api/inspect"):
            tab.enter("Epochs", 100 + epochs)
    if most == 3:
        tab.page.evaluate("left = 100")
    eventually(lambda: tab.spec["train"]["epochs"] == 220)


def test_the_servers_warning_is_shown_once_it_is_ready_until_dismissed(visit):
    warned = {
        "warning": "The GPU is full.",
        "warning_coded": dict(Message.of("The GPU is full.").coded),
    }
    answers = [{"ready": True, **warned}, {"ready": False, "warning": None, "warning_coded": None}]

    def health(route):
        route.fulfill(json=answers.pop() if len(answers) > 1 else answers[0])

    tab = visit(small(), prepare=lambda page: page.route("**/api/health", health))
    warning = tab.page.get_by_text("The GPU is full.")
    expect(warning).to_be_visible()
    assert tab.page.evaluate("document.documentElement.scrollHeight") == 768
    tab.button("Dismiss").click()
    with tab.page.expect_response("**/api/health"):
        tab.page.reload()
    expect(tab.status).to_have_text("Finished")
    expect(warning).to_have_count(0)
