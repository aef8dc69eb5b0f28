import pytest
from playwright.sync_api import sync_playwright

from browsing import FLAGS, UNPAINTED, Tab, chromium


@pytest.fixture(scope="package")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, serve, request):
    """Opens a link. The test fails if the page has an error or reaches for another site."""
    tabs = []

    def visit(link, script=""):
        is_unpainted = request.node.get_closest_marker("unpainted")
        tabs.append(Tab(browser, link, UNPAINTED + script if is_unpainted else script))
        return tabs[-1]

    yield visit
    problems = [problem for tab in tabs for problem in tab.problems]
    for tab in tabs:
        tab.page.context.close()
    assert problems == []
