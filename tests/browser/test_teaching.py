import re

from playwright.sync_api import expect

from tests.support.specs import layer, linear, small


def at_full_speed(page):
    page.add_init_script("sessionStorage.speed = 'full'")


def test_the_doctor_points_at_the_fault_and_proves_its_fix(visit):
    tab = visit(
        small("circle", [linear(8), layer("relu", enabled=False)], epochs=30), prepare=at_full_speed
    )
    doctor = tab.page.get_by_role("complementary", name="Doctor")
    expect(doctor).to_contain_text("2 Linear layers add up to one")
    expect(tab.lane("0")).to_have_class(re.compile("suspect"))
    expect(tab.page.get_by_text(re.compile(r"this one Linear: y = .* x₁ .* x₂"))).to_be_visible()
    tab.button("Try the fix").click()
    expect(doctor).to_contain_text("The fix helped")
    tab.expect_layers("8 relu")
    expect(tab.button("Is the gap real?")).to_be_visible()


def test_a_lesson_waits_for_the_learners_own_change(visit):
    tab = visit(prepare=at_full_speed)
    tab.button("Lessons").click()
    tab.page.get_by_role("button", name="Shapes and parameters").click()
    lesson = tab.page.get_by_role("complementary", name="Lesson")
    tab.button("56", lesson).click()
    tab.enter("Units", 7)
    tab.expect_layers("7 relu")
    tab.page.reload()
    expect(lesson).to_contain_text("You predicted: 56")
    tab.enter("Units", 8)
    expect(lesson).to_contain_text("The answer is: 67")
    tab.button("Next").click()
    tab.button("72", lesson).click()
    tab.button("Do it for me").click()
    expect(lesson).to_contain_text(re.compile("You were right.*Parameters 139", re.S))
    tab.button("Finish").click()
    tab.button("Lessons").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("✓")


def test_a_layer_and_an_option_explain_themselves(visit):
    tab = visit(small())
    for control, words in [
        (tab.handle("1"), r"max\(0, x\)\s*nn.ReLU"),
        (tab.page.get_by_label("Optimizer"), "optim.Adam"),
    ]:
        control.hover()
        expect(tab.page.get_by_role("tooltip")).to_contain_text(re.compile(words))


def test_a_chinese_browser_gets_chinese_findings_and_errors_and_can_switch(visit):
    tab = visit(small("plane", optimizer="sgd", lr=10), locale="zh-CN")
    page = tab.page
    expect(page.get_by_role("complementary", name="诊断")).to_contain_text("学习率为 10 时")
    tab.pick("菜单", "JSON")
    for typed, message in [
        (
            '{"data": {"name": "irs"}}',
            'data.name：无法识别 "irs"。你是想写 "iris" 吗？可选的有：circle',
        ),
        ('{"data": {"name": "xor"}, "train": {"lr": -1}}', "train.lr：不允许使用 -1。必须大于 0。"),
        ('{"data": {"name": "Add it. Keep one."}}', '无法识别 "Add it. Keep one."。'),
        (
            '{"data": nothing}',
            '这不是合法的 JSON。第 1 行第 10 列（Expecting value），位于 "nothing}"。',
        ),
    ]:
        page.get_by_label("JSON 格式的配置").fill(typed)
        expect(page.get_by_role("alert")).to_contain_text(message)
    tab.expect_refusals()
    run_id = tab.run_id
    tab.pick("菜单", "English")
    expect(tab.status).to_contain_text("Diverged")
    assert tab.run_id == run_id
