import json
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.specs import layer, linear, small


def test_pasted_code_becomes_a_network_whose_code_follows_edits_and_exports(visit):
    tab = visit(small())
    code = "nn.Sequential(nn.Linear(4, 9), nn.Tanh(), nn.Linear(9, 3), nn.Softmax(1))"
    tab.page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
            document.body.dispatchEvent(event);
        }""",
        code,
    )
    expect(tab.page.get_by_role("dialog")).to_contain_text("softmax was left out")
    tab.button("Open in the playground").click()
    tab.expect_layers("9 tanh")
    tab.button("PyTorch").click()
    tab.enter("Units", 11)
    expect(tab.page.locator("pre")).to_contain_text("nn.Linear(11, 3)")
    expect(tab.status).to_have_text("Finished")
    tab.button("Export").click()
    with tab.page.expect_download(timeout=120_000) as download:
        tab.page.get_by_role("dialog").get_by_role("button", name="PyTorch").click()
    assert "nn.Linear(4, 11)" in ZipFile(download.value.path()).read("model.py").decode()


def test_a_dropped_spec_opens(visit):
    tab = visit(small())
    spec = json.dumps(small(layers=[linear(3), layer("gelu")]))
    tab.page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "spec.json"));
            window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        spec,
    )
    tab.expect_layers("3 gelu")


def test_a_playground_link_opens_and_an_exercise_link_hides_controls(visit, server):
    teacher = visit(url=f"{server.url}/#dataset=xor&networkShape=5&learningRate_hide=true")
    teacher.expect_layers("5 tanh")
    expect(teacher.page.get_by_label("Learning rate", exact=True)).to_have_count(0)
    teacher.button("Export").click()
    teacher.page.get_by_label("Layers and widths").check()
    student = visit(url=teacher.page.get_by_label("Link for an exercise").input_value())
    for hidden in ("Learning rate", "Units", "Widths", "Layers to add"):
        expect(student.page.get_by_label(hidden, exact=True)).to_have_count(0)
    student.pick("Tanh", "ReLU")
    student.expect_layers("5 relu")
    student.page.reload()
    expect(student.lane("output")).to_be_attached()
    expect(student.page.get_by_label("Units", exact=True)).to_have_count(0)
