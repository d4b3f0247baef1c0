"""The system's Chromium under Playwright, which draws in software."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.consumers.playable.visitor import PHONE, Visitor


@pytest.fixture(scope="session")
def browser():
    flags = ["--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def visit(browser):
    """`visit(path)` gives a `Visitor`, on a phone by default. No page may fail or fetch."""
    visits = []

    def opened(path, device=PHONE, first="", **options):
        context = browser.new_context(**device, reduced_motion="reduce", offline=True, **options)
        context.add_init_script(first)
        visits.append((Visitor(context.new_page()), path))
        visits[-1][0].page.goto(path.as_uri())
        return visits[-1][0]

    yield opened
    for visitor, path in visits:
        visitor.page.context.close()
        assert visitor.faults == []
        assert set(visitor.requests) == {path.as_uri()}
