"""A live class in a real browser: a student's page, and the wall."""

import re
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

import turnred_widget as tr
from tests.browser.dashboard_page import (
    button,
    expect_accessible,
    expect_board,
    expect_moves,
    expect_no_sideways_scroll,
    light,
)
from tests.browser.harness import wait_until
from tests.browser.proxy import Network
from tests.classroom.live.conftest import no_traceback  # noqa: F401
from tests.classroom.live.pages import Student

BOARD = tr.Game.lights_out(seed=7).board
SEVEN = tr.Game.turn_red(seed=7).board
MARKUP = "<img src=x id=made>"


@pytest.fixture
def room(page):
    with tr.Classroom(BOARD, host="127.0.0.1") as running:
        yield running
    assert page.page_errors() == []


@pytest.fixture
def other(browser):
    """A page on a phone."""
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        yield context.new_page()


def port_of(room):
    return urlsplit(room.url).port


def notice(page):
    return page.locator(".turnred-notice")


def test_a_teacher_leads_a_student_from_the_wall(room, page, other):
    page.goto(room.wall_url)
    expect(page.get_by_role("link", name=room.url)).to_be_visible()
    assert "key" not in page.url
    page.reload()
    other.goto(room.url)
    other.get_by_label("Your name").fill(MARKUP)
    light(other, 0).tap()
    tile = page.locator(".turnred-tile")
    expect(tile).to_have_accessible_name("Student 1: 1 move, par 12")
    expect_no_sideways_scroll(other)
    expect_accessible(other)

    button(page, "Names").click()
    tile.click()
    expect(page.locator(".turnred-wall-label")).to_have_text(MARKUP)
    expect(page.get_by_role("list", name="Undo stack")).to_have_text("1. (0, 0)")
    expect(page.locator("#made")).to_have_count(0)
    button(page, "Previous").click()
    expect(page.locator(".turnred-step")).to_contain_text("Step 0 of 1")

    button(page, "Pause").click()
    expect(other.locator(".turnred-caption")).to_have_text("Paused by your teacher.")
    light(other, 1).tap()
    button(page, "Send").click()
    page.get_by_label("Or paste").fill("010/111/010")
    button(page, "Send this board").click()
    expect_board(other, tr.Board("010/111/010"))
    page.get_by_role("checkbox", name="Stack").click()
    expect(other.get_by_role("checkbox")).to_have_count(1)
    button(page, "Reveal").click()
    other.get_by_role("button", name=re.compile("press once")).tap()
    expect(page.locator(".turnred-wall-count")).to_have_text("1 of 1 solved")
    assert [each.presses for each in room.results()[0].attempts] == [((0, 0),), ((1, 1),)]


def test_thirty_boards_and_the_classs_thinking_fit_a_projector(room, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    students = [Student(room.url) for _ in range(30)]
    for student, solution in zip(students, tr.solutions(BOARD), strict=False):
        student.press(*solution.presses)
    page.goto(room.wall_url)
    expect(page.locator(".turnred-wall-count")).to_have_text("4 of 30 solved")
    expect(page.locator(".turnred-qr")).to_be_in_viewport(ratio=1)
    button(page, "Presses").click()
    expect(page.get_by_role("img", name="Heat map")).to_be_in_viewport(ratio=1)
    button(page, "Solutions").click()
    page.get_by_role("button", name="D: 14 presses").click()
    expect(page.get_by_text("B and D differ by this quiet pattern")).to_be_in_viewport(ratio=1)
    expect(page.locator(".turnred-tile").nth(29)).to_be_in_viewport(ratio=1)
    expect_accessible(page)


def test_presses_outlast_a_dropped_connection_and_a_reload_during_it(room, page):
    with Network(port_of(room)) as network:
        page.goto(room.url.replace(f":{port_of(room)}", f":{network.port}"))
        page.get_by_label("Your name").fill("Student A")
        light(page, 0).click()
        expect_moves(page, 1)
        game = wait_until(lambda: room.games.get("Student A"), "the name")

        with game.lock:  # This press arrives, but its answer is lost.
            light(page, 1).click()
            page.wait_for_timeout(200)
            network.drop()
        expect(notice(page)).to_contain_text("Waiting for the connection")
        light(page, 2).click()
        network.is_up = True
        expect_moves(page, 3)

        network.drop()
        expect(notice(page)).to_contain_text("Waiting for the connection")
        light(page, 3).click()
        page.goto("about:blank")
        network.is_up = True
        page.go_back()
        expect_moves(page, 4)
        expect(page.get_by_label("Your name")).to_have_value("Student A")
    assert room.games == {"Student A": game}
    assert game.undo_stack == ((0, 0), (0, 1), (0, 2), (0, 3))


@pytest.mark.parametrize("given", [BOARD, None], ids=["a given board", "free play"])
def test_a_game_and_its_name_come_back_when_the_server_restarts(page, given):
    start = given or SEVEN
    with tr.Classroom(given) as first:
        page.goto(f"{first.url}?seed=7")
        page.get_by_label("Your name").fill("Student A")
        light(page, 0).click()
        expect_moves(page, 1)
    expect(notice(page)).to_contain_text("The class has ended")
    with tr.Classroom(given, port=port_of(first)) as second:
        expect(notice(page)).to_be_empty()
        light(page, 1).click()
        expect_moves(page, 2)
        assert second.games["Student A"].board == start.pressed(0, 0).pressed(0, 1)


def test_after_a_restart_with_a_new_token_the_box_takes_the_new_link(room, page):
    page.goto(room.url)
    light(page, 0).click()
    expect_moves(page, 1)
    room.close()
    with tr.Classroom(BOARD, host="127.0.0.1", port=port_of(room)) as second:
        expect(notice(page)).to_contain_text("The class has a new link")
        assert page.reload().status == 403
        expect(page.get_by_role("main")).to_contain_text("not the right one")
        expect_accessible(page)
        page.get_by_label("Token").fill(second.url)
        button(page, "Play").click()
        expect_board(page, BOARD.pressed(0, 0))


def test_the_token_box_keeps_a_links_parameters_as_text(page):
    markup = f'">{MARKUP}'
    with tr.Classroom(host="127.0.0.1") as room:
        address, _, token = room.url.partition("?token=")
        page.goto(f"{address}?{urlencode({'seed': markup, markup: ''})}")
        expect(page.locator("#made")).to_have_count(0)
        page.get_by_label("Token").fill(token)
        button(page, "Play").click()
        expect_board(page, tr.Game.turn_red(seed=markup).board)


def test_a_full_room_holds_a_newcomer_until_somebody_leaves(page, other):
    with tr.Classroom(BOARD, max_visitors=1) as room:
        page.goto(room.url)
        light(page, 0).click()
        assert other.goto(room.url).status == 503
        expect(other.get_by_role("status")).to_contain_text("The room is full")
        page.reload()
        light(page, 1).click()
        expect_moves(page, 2)
        page.close()
        expect_board(other, BOARD)


def test_a_duplicated_tab_takes_the_game_over(room, page):
    page.goto(room.url)
    light(page, 0).click()
    expect_moves(page, 1)
    with page.expect_popup() as popup:
        page.evaluate("() => { open(location.href) }")  # It gets a copy of the tab's storage.
    light(popup.value, 1).click()
    expect_moves(popup.value, 2)
    expect(notice(page)).to_contain_text("open in another tab")
    assert list(room.games) == ["Student 1"]


def test_a_paste_that_is_too_long_is_refused_and_play_goes_on(page):
    with tr.Classroom(panels=["share"]) as room:
        page.goto(room.url)
        page.get_by_role("checkbox", name="Share").click()
        page.locator("textarea").evaluate(
            "box => { box.hidden = true; box.value = 'é'.repeat(11e5) }"
        )
        button(page, "Load").click()
        expect(page.locator(".turnred-caption")).to_have_text("That is too long to send.")
        light(page, 0).click()
        expect_moves(page, 1)


def test_the_wall_in_a_notebook_is_live_while_a_cell_runs(jupyter, page):
    notebook = jupyter.open(
        page,
        "import turnred_widget as tr\nroom = tr.Classroom('010/111/010')\nroom",
        "while len(room.games) < 2:\n    pass\nprint(room.games['Student 1'].is_won)",
    )
    link = notebook.run(0).locator(".turnred-wall-link").inner_text()
    notebook.start(1)
    student = Student(link)
    student.press((1, 1))
    expect(page.locator(".turnred-wall-count")).to_have_text("1 of 1 solved")
    Student(link)
    expect(notebook.cells.nth(1).locator(".jp-OutputArea")).to_have_text("True")
    button(page, "Pause").click()
    student.until(lambda screen: screen["position"]["locked"])
    notebook.execute("room.close()")
    expect(notice(page)).to_have_text("This class is closed.")
