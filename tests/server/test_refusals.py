import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.specs import layer, linear, small, specs


def nested(depth):
    return [layer("residual", layers=nested(depth - 1))] if depth else []


BAD_SPECS = [
    ({}, "data: is missing"),
    ([], "should be an object in braces, not a list"),
    ({"data": "xor"}, 'data: should be an object in braces, not "xor"'),
    ({"data": {}}, "data.name: is missing"),
    (small("mnsit"), 'data.name: "mnsit" is unknown. Did you mean "mnist"?'),
    ({**small(), "layer": []}, 'layer: unknown key. Did you mean "layers"?'),
    (small(learning_rate=1), 'train.learning_rate: unknown key. Did you mean "lr"?'),
    (small(optimizer="Adam"), 'train.optimizer: "Adam" is unknown. Did you mean "adam"?'),
    (small(lr=-1), "train.lr: -1 is not allowed. It must be greater than 0."),
    (small(lr=float("nan")), "train.lr: NaN is not allowed. It must be a finite number."),
    (small(lr_changes=[{"epoch": 3, "lr": 1}] * 2), "train.lr_changes[1].epoch: 3 does not come"),
    (small({"name": "drawn", "points": [[0, 0, 1]]}), "data.points: has 1 items. Give at least 5."),
    (small({"name": "drawn", "points": [[0, 7, 1]] * 5}), "data.points[0][1]: 7 is not allowed"),
    (small(epochs=True), "train.epochs: true is not allowed"),
    (small(epochs=None, schedule="cosine"), 'train.schedule: "cosine" needs an end'),
    (small(layers=[layer("relu"), linear(0)]), "layers[1].units (linear layer): 0 is not allowed"),
    (small(layers=[linear(10**12)]), "layers[0].units (linear layer): 1000000000000 is not"),
    (small(layers=[linear(2.5)]), "layers[0].units (linear layer): 2.5 is not allowed"),
    (
        small(layers=[layer("linear", unit=3)]),
        "layers[0].unit (linear layer): unknown key. Did you",
    ),
    (small(layers=[layer("ReLU")]), 'layers[0].type: "ReLU" is unknown. Did you mean "relu"?'),
    (small(layers=[layer("softmax")]), 'layers[0].type: "softmax" is not needed'),
    (small(layers=[{"units": 3}]), "layers[0].type: is missing"),
    (small(layers=["relu"]), 'layers[0]: should be an object in braces, not "relu"'),
    (
        small(layers=[layer("residual", layers=[linear(4), layer("dropout", p=1)])]),
        "layers[0].layers[1].p (dropout layer): 1 is not allowed. It must be less than 1.",
    ),
    (
        small(layers=[linear(16_000), linear(16_000)]),
        "layers[1].units (linear layer): 16000 inputs by 16000 units bring the network to 256,",
    ),
    (small(layers=[layer("relu")] * 257), "layers: has 257 items. Give at most 256."),
    (small(layers=[layer("residual", layers=[layer("relu")] * 200)] * 2), "too many layers"),
    (small(layers=nested(5)), "blocks nest at most 4 deep"),
    (small(layers=nested(300)), "too deeply"),
    (small("mnist", [linear(16_000)], batch_size=50_000), "train.batch_size: 50000 rows at once"),
    (small(layers=[layer("batchnorm")], batch_size=1), "train.batch_size: 1 is too few"),
    (small({"name": "xor", "samples": 10**9}), "data.samples: 1000000000 is not allowed"),
    (small({"name": "random", "inputs": 9999, "samples": 10**5}), "data.samples: 100000 is too"),
    (small({"name": "xor", "rotate": 10}), "data.rotate: unknown key"),
    (small({"name": "xor", "features": []}), "data.features: has 0 items"),
    (small({"name": "xor", "features": ["x1", "x1"]}), 'data.features[1]: "x1" is listed twice'),
    (small({"name": "sine", "features": ["x2"]}), 'data.features[0]: "x2" is unknown'),
]


@pytest.mark.parametrize(("spec", "message"), BAD_SPECS, ids=[message for _, message in BAD_SPECS])
def test_a_bad_spec_is_refused_by_name_and_starts_nothing(server, spec, message):
    before = server.get("/runs", limit=1)
    for path in ("/api/inspect", "/api/runs"):
        response = server.http.post(path, content=json.dumps(spec))
        assert response.status_code == 422
        assert message in response.json()["detail"]
    assert server.get("/runs", limit=1) == before


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "The body: is missing"),
        (b'{"data": {"name": "xor"},\n}', "line 2, column 1"),
        (b"{'data': 1}", "double quotes"),
        (b'{"data": {"name": "xor", "name": "iris"}}', 'The key "name" is given twice'),
        (b"\x80\x81abc", "Save it as UTF-8"),
        (b"[" * 100_000, "nests too deeply"),
        (b'{"data": {"name": "\\ud800"}}', "data.name"),
    ],
    ids=range(7),
)
def test_text_that_is_no_spec(server, body, message):
    response = server.http.post("/api/inspect", content=body)
    assert (response.status_code, message in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_spec_as_curl_and_windows_send_it(server, encoding):
    body = json.dumps(small(), indent=2).replace("\n", "\r\n").encode(encoding)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.http.post("/api/inspect", content=body, headers=form).json()["parameters"] == 33


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_subnormal=False)
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["type", "name", "layers", "?"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(spec=specs, value=junk, chooser=st.data())
def test_any_value_anywhere_is_taken_or_refused_plainly(shared_server, spec, value, chooser):
    node = spec = json.loads(json.dumps(spec))
    while True:
        key = chooser.draw(
            st.sampled_from(list(node) if isinstance(node, dict) else range(len(node)))
        )
        if not (
            isinstance(node[key], dict | list) and node[key] and chooser.draw(st.integers(0, 3))
        ):
            break
        node = node[key]
    node[key] = value
    response = shared_server.http.post("/api/inspect", content=json.dumps(spec))
    assert response.status_code in (200, 422)
    assert isinstance(response.json().get("detail", ""), str)


def test_the_frameworks_own_refusals_have_the_same_form(server):
    for answer in (server.http.get("/api/nothing"), server.http.put("/api/runs")):
        assert answer.json()["detail_coded"]["text"] == answer.json()["detail"]
