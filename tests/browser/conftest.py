"""A real browser for the tests in this folder."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import launch_chromium
from tests.browser.notebooks import serve_jupyter

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if chromium is None:
            report = pytest.fail if os.environ.get("CI") else pytest.skip
            report("THE BROWSER TESTS DID NOT RUN: install Chromium, Chrome or Edge.")
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    yield context.new_page()
    context.close()


@pytest.fixture(scope="package")
def jupyter_server(tmp_path_factory):
    with serve_jupyter(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def jupyter(jupyter_server, page):
    """A JupyterLab server: `jupyter.open(page, "code", ...)` gives a notebook to drive."""
    yield jupyter_server
    jupyter_server.end_sessions(page)
