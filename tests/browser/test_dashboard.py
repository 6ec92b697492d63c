"""One visitor at `turnred dashboard`, in a real browser."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import turnred_widget as tr
from tests.app.dashboards import run_dashboard
from tests.browser.dashboard_page import (
    LIGHTS,
    button,
    expect_accessible,
    expect_board,
    expect_moves,
    expect_no_sideways_scroll,
    light,
)
from tests.browser.harness import wait_until

TURN_RED = tr.Game.turn_red(seed=7)
LIGHTS_OUT = tr.Game.lights_out(seed=7)
PLUS = tr.Board("010/111/010")
PANELS = ("Stack", "Phases", "Scramble", "Solver", "Matrix", "Share")


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with run_dashboard(tmp_path_factory.mktemp("dashboard")) as running:
        yield running
        assert "Traceback" not in running.printed


def kernel_of(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def open_panels(page, *names):
    for name in names:
        before = page.locator(".turnred-panel").count()
        page.get_by_role("checkbox", name=name).click()
        expect(page.locator(".turnred-panel")).to_have_count(before + 1)


def test_a_seeded_game_is_won_by_clicking(server, page):
    page.goto(f"{server.link}?game=turnred&seed=7")
    expect_board(page, TURN_RED.board)
    for row, col in TURN_RED.scramble.presses:
        light(page, 10 * row + col).click()
    expect(page.locator(".turnred-caption")).to_contain_text("17 moves")
    expect(page.locator(".turnred-caption")).to_have_css("background-color", "rgb(255, 230, 0)")

    button(page, "Start over").click()
    expect_board(page, TURN_RED.board)


def test_the_switch_shows_one_game_at_a_time_and_loses_neither(server, page):
    page.goto(f"{server.link}?seed=7")
    light(page, 12).click()
    button(page, "Lights Out").click()
    expect_board(page, LIGHTS_OUT.board)
    expect(page.locator(".turnred")).to_have_count(1)
    expect(button(page, "New Game")).to_have_count(0)
    expect(button(page, "Lights Out")).to_have_attribute("aria-pressed", "true")
    expect(page).to_have_title("Lights Out")
    button(page, "Increase").click()
    expect(page.locator(LIGHTS)).to_have_count(36)

    button(page, "TurnRed").click()
    expect_board(page, TURN_RED.board.pressed(1, 2))
    expect_moves(page, 1)


def test_panels_are_a_click_away_and_fit_beside_the_board_on_a_projector(server, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto(f"{server.link}?seed=7")
    light(page, 12).click()
    panels = page.locator(".turnred-panel")
    expect(panels).to_have_count(0)
    open_panels(page, "Stack", "Phases", "Scramble")
    expect(panels.first).to_contain_text("(1, 2)")
    for part in [*panels.all(), page.locator(".turnred-grid"), page.locator(".turnred-status")]:
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_role("checkbox", name="Stack").click()
    expect(panels).to_have_count(2)


def test_a_link_sets_the_game_its_size_and_its_look(server, page):
    page.emulate_media(color_scheme="light")
    page.goto(f"{server.link}?game=lightsout&size=21&seed=week+3&coordinates=A1&theme=dark")
    expect_board(page, tr.Game.lights_out(21, seed="week 3").board)
    expect(light(page, 0)).to_have_accessible_name(re.compile("A1"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")


def test_a_code_opens_its_board(server, page):
    page.goto(f"{server.link}?board={tr.to_code(PLUS)}")
    expect_board(page, PLUS)
    light(page, 4).click()
    expect(page.locator(".turnred-caption")).to_contain_text("You won in 1 move")


def test_bad_values_get_messages_in_which_markup_stays_text(server, page):
    markup = "<img src=x id=made>"
    names = ("game", "size", "board", "theme")
    page.goto(f"{server.link}?seed=7" + "".join(f"&{name}={quote(markup)}" for name in names))
    expect_board(page, TURN_RED.board)
    messages = page.get_by_role("alert").locator("p")
    expect(messages).to_contain_text([f"The link's {name} was ignored" for name in names[:3]])
    expect(messages.first).to_contain_text(markup)
    expect(page.locator("#made")).to_have_count(0)


def test_a_reload_brings_back_that_urls_game_with_its_undo_stack(server, page):
    page.goto(f"{server.link}?seed=7")
    open_game = TURN_RED.board.pressed(0, 0)
    light(page, 0).click()
    open_panels(page, "Stack")
    light(page, 12).click()
    page.reload()
    expect_board(page, open_game.pressed(1, 2))
    expect(page.locator(".turnred-panel")).to_contain_text("(1, 2)")

    page.goto(f"{server.link}?seed=8")
    expect_board(page, tr.Game.turn_red(seed=8).board)
    page.go_back()
    expect_moves(page, 2)
    for board in (open_game, TURN_RED.board):
        button(page, "Undo").click()
        expect_board(page, board)


def test_a_dead_kernel_is_reported_and_a_reload_goes_on_from_the_same_move(server, page):
    page.goto(f"{server.link}?seed=7")
    light(page, 12).click()
    expect_moves(page, 1)
    server.kernel_processes()[kernel_of(page)].kill()
    expect(page.locator(".turnred-status")).to_contain_text("reload")
    page.reload()
    expect_board(page, TURN_RED.board.pressed(1, 2))
    button(page, "Undo").click()
    expect_moves(page, 0)


def test_two_tabs_play_apart_and_a_closed_one_frees_its_kernel(server, page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"{server.link}?seed=7")
    light(other, 0).click()
    expect_moves(other, 1)
    kernel = kernel_of(other)
    assert kernel in server.kernel_processes()
    other.close()
    wait_until(lambda: kernel not in server.kernel_processes(), "the kernel to end", 30)
    light(page, 12).click()
    expect_moves(page, 1)
    expect_board(page, TURN_RED.board.pressed(1, 2))


def test_the_page_is_accessible_and_needs_no_other_server(server, page):
    urls, errors = [], []
    page.on("request", lambda request: urls.append(request.url.removeprefix("blob:")))
    page.on("websocket", lambda socket: urls.append(socket.url.replace("ws:", "http:")))
    # A request that the page's security policy stops is reported here.
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", errors.append)
    page.goto(f"{server.link}?seed=7&size=big")
    light(page, 12).click()
    open_panels(page, *PANELS)
    expect_accessible(page)
    button(page, "Lights Out").click()
    expect_board(page, LIGHTS_OUT.board)
    expect_accessible(page)
    assert [url for url in urls if not url.startswith(f"{server.origin}/")] == []
    assert errors == []


def test_both_games_are_played_by_touch_on_a_phone(server, browser):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.goto(f"{server.link}?seed=7")
        for name, game in (("TurnRed", TURN_RED), ("Lights Out", LIGHTS_OUT)):
            button(page, name).tap()
            expect_board(page, game.board)
            expect(page.locator(".turnred-grid")).to_be_in_viewport(ratio=1)
            assert light(page, 0).bounding_box()["width"] >= 24  # WCAG 2.2's smallest target.
            light(page, 1).tap()
            expect_board(page, game.board.pressed(0, 1))
        open_panels(page, *PANELS)
        expect_no_sideways_scroll(page)
