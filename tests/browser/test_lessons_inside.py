"""The lessons whose steps are done in the views, as a learner does them."""

import re

import pytest
from playwright.sync_api import expect

from mlplab.content.lessons import LESSONS
from mlplab.content.lessons_inside import INSIDE
from tests.support.fit import LAPTOP, PHONE, misfits
from tests.support.specs import small

STRAYED = "This is not the network that the step is about."


class Learner:
    def __init__(self, visit, **options):
        self.tab = visit(
            small(epochs=1),
            prepare=lambda page: page.add_init_script("sessionStorage.speed = 'full'"),
            reduced_motion="reduce",
            **{"viewport": LAPTOP, **options},
        )
        self.page = self.tab.page
        self.strip = self.page.get_by_role("complementary", name=re.compile("^(Lesson|课程)$"))
        self.example = self.page.get_by_role("complementary", name="One example")
        self.onward = self.tab.button(re.compile("^(Next|Finish|下一步|完成)$"), self.strip)
        self.do_it = self.tab.button(re.compile("^(Do it for me|帮我完成)$"), self.strip)

    def begin(self, name):
        self.tab.button(re.compile("^(Lessons|课程)$")).click()
        at = [lesson.name for lesson in LESSONS].index(name)
        self.page.locator("dialog .entry").nth(at).click()
        return self.predict()

    def predict(self):
        self.strip.locator(".choices button").first.click()
        return self

    def go_on(self):
        self.onward.click()
        self.predict()

    def expect_undone(self):
        """A step that is done passes once the page's requests have been answered."""
        self.page.wait_for_timeout(600)
        expect(self.do_it).to_be_visible()

    def press(self, name):
        self.tab.button(name).click()

    def open_unit(self, name):
        if self.page.locator("[data-floats]").count():
            self.page.keyboard.press("Escape")
        expect(self.tab.button(name).locator("canvas")).to_be_visible()
        self.press(name)

    def set_weight(self, name, value):
        box = self.page.get_by_role("spinbutton", name=name)
        box.fill(str(value))
        box.press("Enter")

    def expect_numbers(self, lane, *numbers):
        expect(self.tab.lane(lane).locator("[data-number]")).to_have_text(list(numbers))


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_forward_pass(visit, viewport):
    learner = Learner(visit, viewport=viewport).begin("forward")
    learner.expect_undone()
    learner.press("One example")
    expect(learner.onward).to_be_visible()
    expect(learner.tab.button("Play the steps")).to_be_visible()
    learner.expect_numbers("0", "3", "−1")

    learner.go_on()
    learner.page.reload()
    expect(learner.example).to_contain_text("Forward: Layer 1 Each unit")
    learner.expect_undone()
    learner.press("Step on")
    expect(learner.onward).to_be_visible()
    learner.page.reload()
    expect(learner.onward).to_be_visible()
    expect(learner.example).to_contain_text("Forward: Layer 1 · ReLU")
    learner.expect_numbers("0", "3", "0")

    learner.go_on()
    learner.press("Step on")
    expect(learner.example).to_contain_text("Forward: Output")
    learner.open_unit("Layer 1 · unit 0")
    learner.expect_undone()
    learner.open_unit("Output · unit 0")
    expect(learner.page.get_by_test_id("sum")).to_have_text("0")

    learner.go_on()
    learner.press("Step on")
    expect(learner.onward).to_be_visible()
    loss = learner.example.get_by_text("= 0.6931")
    assert loss.bounding_box()["y"] + 10 < learner.strip.bounding_box()["y"]
    expect(learner.tab.epoch).to_have_text("0")


def test_backpropagation(visit):
    learner = Learner(visit).begin("backward")
    expect(learner.example).to_contain_text("0.6931")
    learner.press("Step on")
    expect(learner.example).to_contain_text(re.compile("Backward: Output.*= −0.5", re.S))

    learner.go_on()
    learner.press("Step on")
    learner.expect_numbers("0", "−1", "0.5")
    learner.expect_undone()
    learner.press("Step on")
    learner.expect_numbers("0", "−1", "0")

    learner.go_on()
    learner.open_unit("Layer 1 · unit 0")
    panel = learner.page.get_by_role("region", name="Layer 1 · unit 0")
    learner.tab.button("x₂", panel).click()
    learner.expect_undone()
    learner.tab.button("x₁", panel).click()
    expect(learner.page.get_by_test_id("chain-rule")).to_contain_text("1 − 0.1 × (−2) = 1.2")

    learner.go_on()
    learner.open_unit("Layer 1 · unit 0")
    learner.set_weight("0.weight[0, 0]", 1.1)
    expect(learner.strip).to_contain_text(STRAYED)
    learner.set_weight("0.weight[0, 0]", 1.01)
    expect(learner.example).to_contain_text("0.6733")
    expect(learner.onward).to_be_visible()


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_xor_with_weights_of_ones_own(visit, viewport):
    learner = Learner(visit, viewport=viewport).begin("xor")
    learner.open_unit("Output · unit 0")
    learner.set_weight("2.weight[0, 0]", 0.25)
    learner.expect_undone()
    learner.page.get_by_role("slider", name="2.weight[0, 0]").press("End")
    expect(learner.strip).to_contain_text("Corners right 75.0%")

    learner.go_on()
    learner.open_unit("Layer 1 · unit 1")
    learner.set_weight("0.weight[1, 0]", -3)
    learner.set_weight("0.weight[1, 1]", -2.5)
    learner.expect_undone()
    learner.page.reload()
    learner.open_unit("Output · unit 0")
    learner.set_weight("2.weight[0, 1]", 0.5)
    expect(learner.strip).to_contain_text("Corners right 100.0%")

    learner.go_on()
    silence = learner.page.get_by_role("switch", name="Silence this unit")
    learner.open_unit("Layer 1 · unit 1")
    silence.click()
    learner.expect_undone()
    silence.click()
    learner.open_unit("Layer 1 · unit 0")
    silence.click()
    expect(learner.page.get_by_text("accuracy 100.0% → 75.0%")).to_be_visible()

    learner.go_on()
    expect(learner.page.get_by_text("1 unit silenced")).to_be_hidden()
    learner.page.get_by_role("switch", name="ReLU on").click()
    expect(learner.strip).to_contain_text("Corners right 50.0%")
    expect(learner.tab.epoch).to_have_text("0")


def test_training_does_no_step_and_the_lesson_gets_its_weights_back(visit):
    learner = Learner(visit).begin("xor")
    expect(learner.tab.status).to_have_text("Paused")
    learner.press("Play")
    expect(learner.tab.status).to_have_text("Finished")
    expect(learner.strip).to_contain_text(STRAYED)
    learner.expect_undone()

    # Undo's memory of that trained run must not come back with the spec.
    learner.begin("forward")
    expect(learner.tab.status).to_have_text("Paused")
    learner.begin("xor")
    learner.do_it.click()
    learner.go_on()
    learner.press("One batch")
    expect(learner.strip).to_contain_text(STRAYED)
    learner.press("Start again")
    expect(learner.strip).to_contain_text("You predicted")
    learner.begin("xor")
    learner.expect_undone()
    expect(learner.tab.epoch).to_have_text("0")
    assert learner.tab.spec["weights"] == INSIDE["xor"][0].before.weights


def test_other_data_does_not_pass_for_the_lessons(visit):
    learner = Learner(visit).begin("forward")
    expect(learner.tab.status).to_have_text("Paused")
    learner.tab.choose_data("Circle")
    expect(learner.strip).to_contain_text(STRAYED)
    learner.press("One example")
    expect(learner.example).to_contain_text("Forward: Layer 1")
    learner.expect_undone()
    learner.press("Start again")
    learner.press("One example")
    expect(learner.onward).to_be_visible()
    learner.expect_numbers("0", "3", "−1")


def test_folding_space(visit):
    learner = Learner(visit).begin("folding")
    slider = learner.page.get_by_role("slider", name="Layer")
    learner.press("Space")
    expect(slider).to_have_attribute("aria-valuetext", "Layer 1 · ReLU")
    learner.expect_undone()
    slider.press("ArrowLeft")

    learner.go_on()
    learner.page.reload()
    expect(slider).to_have_attribute("aria-valuetext", "Layer 1")
    learner.expect_undone()
    learner.press("Layer 1 · ReLU")

    learner.go_on()
    expect(learner.tab.status).to_have_text("Finished")
    learner.tab.enter("Widths", "2, 3, 1")
    expect(learner.page.get_by_text("A flat shadow of its 3 values")).to_be_visible()

    learner.go_on()
    learner.page.get_by_label("Timeline").fill("50")
    learner.expect_undone()
    learner.page.get_by_label("Timeline").fill("0")
    expect(learner.onward).to_be_visible()


def test_optimizers_on_a_landscape(visit):
    learner = Learner(visit).begin("optimizers")
    expect(learner.tab.status).to_have_text("Finished")
    learner.press("Landscape")
    expect(learner.page.get_by_text("holds 100% of the path")).to_be_visible()
    learner.expect_undone()
    learner.press("Two weights")

    learner.go_on()
    learner.tab.enter("Learning rate", 0.08)
    for held in ("100%", r"\d\d%"):
        learner.go_on()
        expect(learner.tab.status).to_have_text("Finished")
        learner.expect_undone()
        learner.press("Compare optimizers")
        expect(learner.page.get_by_text(re.compile(f"holds {held} of SGD"))).to_be_visible()
    expect(learner.onward).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "viewport"), [("en", PHONE), ("zh-CN", LAPTOP)], ids=["en-phone", "zh-laptop"]
)
def test_each_step_can_be_done_for_the_learner_and_fits(visit, locale, viewport):
    learner = Learner(visit, locale=locale, viewport=viewport)
    for name, steps in INSIDE.items():
        learner.begin(name)
        for step in steps:
            learner.do_it.click()
            expect(learner.onward).to_be_visible()
            assert misfits(learner.page) == [], step.name
            learner.onward.click() if step is steps[-1] else learner.go_on()
