"""Real servers, and pages in the system's Chromium that fail a test on any console error or outside request."""

from contextlib import ExitStack
from itertools import count
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browsers import path_of
from tests.web.live import PATIENCE, Server

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Chromium's own toolbar costs each context more than our pages do. The list replaces Playwright's, so it has the rest.
_UNWANTED = [
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("HttpsUpgrades", "MediaRouter", "OptimizationHints", "PaintHolding", "Translate"),
]

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture
def start_server(tmp_path):
    """`start_server("--rules", path)` gives a running `Server` with an empty data folder."""
    numbers = count()
    with ExitStack() as servers:
        yield lambda *arguments, **options: servers.enter_context(
            Server(tmp_path / f"server{next(numbers)}", *arguments, **options)
        )


@pytest.fixture
def server(start_server):
    return start_server()


# Playwright keeps an event loop running while it is open, which would upset other tests in this process.
@pytest.fixture(scope="module")
def browser():
    path = path_of("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[f"--disable-features={','.join(_UNWANTED)}"])


class Visitors:
    """Call it for a page in a browser context of its own: `visit(url)`, `visit(url, phone=True)`.

    Chromium logs each refused or broken request as a console error, so a test that causes one says so first:
    `visit.allow("422")`, or `visit.allow("net::ERR")` around a restart.
    """

    def __init__(self, browser):
        self.browser, self.contexts, self.problems, self.allowed = browser, [], [], []

    def __call__(self, url=None, *, phone=False, **options):
        context = self.browser.new_context(**(PHONE if phone else DESKTOP) | options)
        context.set_default_timeout(PATIENCE * 500)
        context.on("console", lambda message: message.type == "error" and self._problem(message.text))
        context.on("weberror", lambda error: self._problem(f"{error.error}\n{error.error.stack}"))
        context.route(_is_outside, self._refuse)
        self.contexts.append(context)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def allow(self, *texts):
        self.allowed += texts

    def _refuse(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def _problem(self, text):
        if not any(allowed in text for allowed in self.allowed):
            self.problems.append(text)


def _is_outside(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https") and parts.hostname not in ("127.0.0.1", "localhost")


@pytest.fixture
def visit(browser, start_server):
    """It asks for `start_server` so that pages close before their servers do."""
    visitors = Visitors(browser)
    yield visitors
    for context in visitors.contexts:
        context.close()
    assert visitors.problems == []


@pytest.fixture
def accessible():
    """`accessible(page)` fails on any finding of axe, and if the page scrolls sideways."""

    def check(page):
        # A colour that is caught half way through a fade has no contrast.
        page.emulate_media(reduced_motion="reduce")
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check
