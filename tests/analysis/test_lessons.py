"""Every step of every lesson, through the server that the page asks."""

import pytest

from mlplab.content.lessons import STEPS
from tests.support.lessons import waiting_run
from tests.support.server import Server


@pytest.fixture(scope="module")
def mnist_server(tmp_path_factory, real_images):
    with Server(tmp_path_factory.mktemp("home"), "--data-dir", real_images) as server:
        yield server


@pytest.mark.parametrize("name", STEPS)
def test_what_a_step_claims_happens(name, request):
    step = STEPS[name].model_dump(mode="json")
    before, after = step["before"], step["after"]
    is_on_mnist = after.get("data", {}).get("name") == "mnist"
    server = request.getfixturevalue("mnist_server" if is_on_mnist else "server")

    def check(spec, **evidence):
        return server.post("/lessons/check", spec, step=name, **evidence)

    if "vary" in after:
        assert check(before)["holds"] is None
        assert check(before, sweep=server.sweep(after)["id"])["holds"]
        return
    if after == before:
        assert step["goal"] not in (None, step["opening"])
        assert not check({**before, "train": {**before["train"], "seed": 9}})["is_changed"]
    else:
        evidence = {"run": waiting_run(server, before)} if "weights" in before else {}
        assert check(before, **evidence) == {"is_changed": False, "holds": None, "facts": {}}
    run = waiting_run(server, after) if "weights" in after else server.train(after)["id"]
    result = check(after, run=run)
    assert result["holds"], result


@pytest.mark.parametrize("name", ["dropout", "decay", "early", "batchnorm", "wider", "many_units"])
def test_a_claim_is_not_true_without_the_change(name, server):
    step = STEPS[name]
    run = server.train(step.before.model_dump(mode="json"))
    claim = next(each for each in step.claim if each.fact.startswith("val_"))
    assert not claim.holds(run["validation"][claim.fact.removeprefix("val_")])
