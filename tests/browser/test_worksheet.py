"""A worksheet and its key, as a browser prints them."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

import turnred_widget as tr

COLOURS = """() => [...document.querySelectorAll("main, main *")].flatMap((element) => {
    const { color, backgroundColor, fill, stroke } = getComputedStyle(element);
    return [color, backgroundColor, fill, stroke];
})"""


@pytest.fixture(params=["questions", "key"])
def opened(request, page, tmp_path):
    sheet = tr.worksheet(tr.Puzzle.grid(5), seed=1, unsolvable=2, versions=3)
    pages = sheet.key if request.param == "key" else sheet
    page.emulate_media(color_scheme="dark")
    page.goto(pages.save_html(tmp_path / "pages.html").as_uri())
    return page


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_version_prints_on_one_page(opened, paper):
    assert len(re.findall(rb"/Type /Page\b", opened.pdf(format=paper))) == 3


def test_the_pages_are_black_and_white_and_pass_axe(opened):
    unpainted = {"none", "rgba(0, 0, 0, 0)"}
    assert set(opened.evaluate(COLOURS)) - unpainted == {"rgb(0, 0, 0)", "rgb(255, 255, 255)"}
    report = Axe().run(opened)
    assert report.violations_count == 0, report.generate_report()
