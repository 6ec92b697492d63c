"""A real browser for the tests in this folder."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import launch_chromium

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
