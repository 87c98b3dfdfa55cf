import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.tools import system_chromium
from tests.support.page import Playground

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_chromium())


@pytest.fixture
def visit(browser, server):
    """Opens the playground in a new tab. Any error in the console fails the test."""
    tabs = []

    def open_tab(spec=None, *, url=server.url, prepare=None, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        tabs.append(Playground(context.new_page()))
        if prepare:
            prepare(tabs[-1].page)
        return tabs[-1].open(url, spec)

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.page.context.close()
    assert errors == []
