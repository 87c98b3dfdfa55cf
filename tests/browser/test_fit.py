"""The helper that finds what does not fit, on tiny pages."""

import pytest

from tests.support.fit import PHONE, misfits

LONG = "Some words that need a good deal of room"
STYLE = """<!doctype html><style>
    body { margin: 0 }
    .panel, .narrow { width: 100px }
    .narrow { overflow: hidden; white-space: nowrap }
    .dots { text-overflow: ellipsis }
    .wide { width: 500px; height: 20px }
</style>"""

BAD = {
    '<div class="wide"></div>': "The page scrolls sideways by 110 px",
    '<dialog><div class="wide"></div></dialog>': "dialog scrolls sideways",
    '<div style="overflow-y: auto"><div class="wide"></div></div>': "div scrolls sideways by 110",
    '<p style="position: fixed; left: -30px">Hi there</p>': "sticks out of the window by 30 px",
    '<div class="panel"><button style="width: 120px">Save</button></div>': (
        "button “Save” sticks out of div.panel “Save” by 20 px"
    ),
    '<div class="panel" style="height: 10px"><button>Save</button></div>': "out of div.panel",
    f'<div class="panel" style="white-space: nowrap">{LONG}</div>': "room” sticks out of div.panel",
    f'<p class="narrow">{LONG}</p>': "is cut off by p.narrow",
    f'<p class="narrow dots">{LONG}</p>': "is cut off",
    f'<p class="narrow dots" title="Other words">{LONG}</p>': "is cut off",
    f'<p class="narrow" title="{LONG}">{LONG}</p>': "is cut off",
    f'<p style="width: 100px; height: 20px; overflow: hidden">{LONG}</p>': "is cut off",
    '<svg width="50" height="30"><text x="-10" y="20">10000</text></svg>': "“10000” is cut off",
    f'<button style="width: 60px; white-space: nowrap">{LONG}</button>': "spills out of its button",
    f'<input class="narrow" value="{LONG}">': f"too narrow for “{LONG}”",
    f'<input class="narrow" placeholder="{LONG}">': "too narrow",
    f'<select class="narrow"><option>{LONG}</select>': "too narrow",
    '<button>A</button><button style="margin-left: -9px">B</button>': "“A” overlaps button “B”",
}
GOOD = [
    f'<div class="panel">{LONG}<button>A</button><button>B</button></div>',
    f'<p class="narrow dots" title="{LONG}">{LONG}</p>',
    f'<input class="narrow dots" value="{LONG}" title="{LONG}">',
    f"<select><option>{LONG}</select><input value=8>",
    f'<div class="panel"><pre style="overflow: auto">{LONG}</pre></div>',
    '<div data-scrolls-sideways style="overflow: auto"><p class="wide">Wide</p></div>',
    f'<div class="panel" style="height: 30px; overflow: hidden auto"><p>{LONG}</p></div>',
    '<div hidden><div class="wide"></div></div>',
    f'<p class="narrow" style="position: absolute; width: 1px; height: 1px">{LONG}</p>',
    '<button class="wide" style="width: 100%; height: 800px"></button><dialog><button>B</dialog>',
    f'<div class="panel"><p style="position: fixed; top: 200px">{LONG}</p></div>',
]


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page(viewport=PHONE) as page:
        yield page


def show(page, body):
    page.set_content(STYLE + body)
    page.evaluate("document.querySelector('dialog')?.showModal()")
    return page


@pytest.mark.parametrize(("body", "finding"), BAD.items())
def test_a_misfit_is_found(page, body, finding):
    assert finding in "\n".join(misfits(show(page, body)))


@pytest.mark.parametrize("body", GOOD)
def test_what_is_deliberate_passes(page, body):
    assert misfits(show(page, body)) == []


def test_the_search_can_be_kept_to_one_part(page):
    show(page, f'<div class="wide"></div><aside><p class="narrow">{LONG}</p></aside>')
    [finding] = misfits(page, page.locator("aside"))
    assert "cut off" in finding
