"""The dashboard as a class meets it: warm kernels, the token, a full room and a URL prefix."""

from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

import turnred_widget as tr
from tests.app.dashboards import run_dashboard
from tests.browser.dashboard_page import (
    button,
    expect_accessible,
    expect_board,
    expect_moves,
    light,
)
from tests.browser.harness import free_port, serve
from turnred_widget.app.installation import DASHBOARD_NOTEBOOK

SEVEN = tr.Game.turn_red(seed=7).board


@pytest.fixture
def newcomer(browser):
    """A page on another student's computer."""
    with browser.new_context() as context:
        yield context.new_page()


def test_warm_kernels_deal_each_visitors_own_link(tmp_path, page, newcomer):
    with run_dashboard(tmp_path, "--students=2") as server:
        warm = server.kernel_processes()
        assert len(warm) == 2
        page.goto(f"{server.link}?seed=7")
        newcomer.goto(f"{server.link}?game=lightsout&size=4&seed=8")
        expect_board(page, SEVEN)
        expect_board(newcomer, tr.Game.lights_out(4, seed=8).board)
        assert server.kernel_processes() == warm


def test_a_full_room_holds_a_newcomer_until_somebody_leaves(tmp_path, page, newcomer):
    with run_dashboard(tmp_path, "--max-visitors=1") as server:
        page.goto(f"{server.link}?seed=7")
        light(page, 0).click()
        assert newcomer.goto(f"{server.link}?seed=7").status == 503
        expect(newcomer.get_by_role("heading")).to_have_text("The room is full")
        expect_accessible(newcomer)

        page.reload()
        light(page, 12).click()
        expect_moves(page, 2)
        assert len(server.kernel_processes()) == 1

        page.close()
        expect_board(newcomer, SEVEN)


def test_a_host_asks_for_the_token_even_under_a_prefix(tmp_path, page, newcomer):
    with run_dashboard(tmp_path, "--host=127.0.0.1", "--base-url=/maths/games") as server:
        address, _, token = server.link.partition("?token=")
        assert address == f"{server.origin}/maths/games/"
        urls = []
        page.on("request", lambda request: urls.append(request.url))
        page.goto(f"{server.link}&seed=7")
        light(page, 12).click()
        expect_moves(page, 1)
        assert [url for url in urls if not url.startswith((address, "blob:"))] == []

        markup = '"><img src=x id=made>'
        query = urlencode({"seed": markup, markup: "", "token": "wrong"})
        assert newcomer.goto(f"{address.rstrip('/')}?{query}").status == 403
        expect(newcomer.get_by_role("main")).to_contain_text("not the right one")
        expect(newcomer.locator("#made")).to_have_count(0)
        expect_accessible(newcomer)
        newcomer.get_by_label("Token").fill(token)
        button(newcomer, "Play").click()
        expect_board(newcomer, tr.Game.turn_red(seed=markup).board)


def test_a_game_outlasts_a_restart_of_the_server(tmp_path, page):
    with run_dashboard(tmp_path) as first:
        page.goto(f"{first.link}?seed=7")
        light(page, 12).click()
        expect_moves(page, 1)
    expect(page.locator(".turnred-notice")).not_to_be_empty()
    with run_dashboard(tmp_path, port=urlsplit(first.origin).port) as second:
        page.reload()
        expect_board(page, SEVEN.pressed(1, 2))
        expect_moves(page, 1)
        assert "Traceback" not in second.printed


def test_a_plain_voila_server_shows_the_notebook_as_a_hubs_would(tmp_path, page):
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    voila = ["-m", "voila", str(DASHBOARD_NOTEBOOK), "--no-browser", "--Voila.ip=127.0.0.1"]
    # Voilà's own page asks CDNs for fonts and MathJax. The game must do without.
    page.route(lambda url: not url.startswith(origin), lambda route: route.abort())
    with serve([*voila, f"--port={port}"], tmp_path, f"{origin}/api"):
        page.goto(f"{origin}/?seed=7")
        light(page, 12).click()
        expect_moves(page, 1)
        page.reload()
        expect_board(page, SEVEN.pressed(1, 2))
