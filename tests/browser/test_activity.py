"""An activity's page, opened from disk, as a student plays it."""

import random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import turnred_widget as tr

grid = tr.Puzzle.grid
CLASSIC = tr.generate(grid(5), par=5, seed=1)
RING = [(node, (node + 1) % 6) for node in range(6)]
PUZZLES = {
    "classic": grid(5),
    "over 128 cells": grid(11, 14),
    "narrow torus": grid(2, 6, wrap=True),
    "row-column": grid(3, pattern="row-column"),
    "lopsided offsets": grid(3, 4, pattern=[(0, 0), (1, 2), (0, -1)], colors=3),
    "six colours": grid(4, colors=6),
    "graph": tr.Puzzle.graph(RING, colors=4),
    "wiring": tr.Puzzle.wired({"a": ["a", "b"], "b": ["c"], "c": ["a", "c"], "dead": []}),
}
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)


@pytest.fixture
def show(page, tmp_path):
    """Opens an activity, and fails the test if its page throws or asks for any other file."""
    path, problems = tmp_path / "activity.html", []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda sent: sent.url == path.as_uri() or problems.append(sent.url))

    def show(boards, **options):
        activity = tr.Activity(boards, **options)
        page.goto(activity.save_html(path).as_uri())
        return activity

    yield show
    assert problems == []


def lights(scope):
    return scope.locator(".turnred-grid button")


def values(scope):
    return bytes(lights(scope).evaluate_all("all => all.map(one => Number(one.dataset.value))"))


def control(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def code(page):
    return page.inner_text(".turnred-result")


def attempts(activity, page):
    return activity.results([code(page)])[0].attempts


def hinted(page):
    control(page, "Hint").dispatch_event("click")
    return lights(page).evaluate_all("all => all.findIndex(one => 'mark' in one.dataset)")


@each_puzzle
def test_random_play_matches_python(page, show, puzzle):
    game, dice = tr.Game(tr.generate(puzzle, seed=1)), random.Random(1)
    activity = show(game.board)
    for step in range(40):
        if game.can_undo and step == 12:
            control(page, "Restart").click()
            game.restart()
        elif game.can_undo and dice.random() < 0.2:
            control(page, "Undo").click()
            game.undo()
        else:
            index = dice.randrange(len(puzzle))
            lights(page).nth(index).dispatch_event("click")
            game.press(puzzle.cells[index])
        assert values(page) == game.board.values
    expect(page.locator(".turnred-status")).to_contain_text(f"Moves: {game.move_count}")
    (attempt,) = attempts(activity, page)
    assert (attempt.presses, attempt.is_solved) == (game.undo_stack, game.board.is_solved)


@each_puzzle
def test_after_stray_presses_the_hints_are_pythons(page, show, puzzle):
    board, dice = tr.generate(puzzle, par=2, seed=1), random.Random(2)
    activity = show(board, hints=True)
    for index in dice.choices(range(len(puzzle)), k=9):
        lights(page).nth(index).dispatch_event("click")
        board = board.pressed(puzzle.cells[index])
    par = len(tr.solve(board))
    while not board.is_solved:
        index = hinted(page)
        assert puzzle.cells[index] == tr.hint(board)
        lights(page).nth(index).dispatch_event("click")
        board = board.pressed(puzzle.cells[index])
    expect(page.locator(".turnred-caption")).to_have_text(f"You won in {9 + par} moves!")
    expect(control(page, "Hint")).to_be_disabled()
    (attempt,) = attempts(activity, page)
    assert (attempt.is_solved, attempt.hints) == (True, par)


def test_hints_finish_where_there_are_too_many_solutions_to_compare(page, show):
    activity = show(tr.generate(grid(30), par=3, seed=1), hints=True)
    lights(page).nth(1).click()
    for _ in range(4):
        lights(page).nth(hinted(page)).click()
    assert attempts(activity, page)[0].is_solved


def test_a_hint_counts_once_and_outlasts_a_restart(page, show):
    activity = show(CLASSIC, hints=True)
    assert hinted(page) == hinted(page)
    lights(page).first.click()
    expect(page.locator("[data-mark]")).to_have_count(0)
    control(page, "Restart").click()
    assert attempts(activity, page)[0].hints == 1


def test_hints_are_absent_unless_allowed(page, show):
    show(CLASSIC)
    expect(page.locator(".turnred-controls button")).to_have_text(["Undo", "Restart"])


@pytest.mark.filterwarnings("ignore:board 1 cannot be solved")
def test_the_hint_for_an_unsolvable_board_is_its_proof(page, show):
    show("10", hints=True)
    control(page, "Hint").click()
    expect(page.locator(".turnred-caption")).to_contain_text("cannot be solved")
    expect(page.locator("[data-tag=w1]")).to_have_count(2)


def test_a_goal_is_shown_and_won(page, show):
    activity = show("000/000/000", goal="010/111/010")
    expect(page.get_by_role("group", name="Goal")).to_be_visible()
    lights(page).nth(4).click()
    expect(page.locator(".turnred-caption")).to_have_text("You won in 1 move!")
    assert attempts(activity, page)[0].is_solved


def test_a_reload_keeps_every_board_its_undo_and_the_code(page, show):
    activity = show([CLASSIC, "010/111/010"])
    first, second = page.locator(".turnred").all()
    lights(first).nth(7).click()
    lights(second).nth(4).click()
    before = code(page)
    page.reload()
    assert code(page) == before
    assert values(first) == CLASSIC.pressed(1, 2).values
    expect(page.locator(".turnred-tally")).to_have_text("Solved: 1 of 2.")
    control(first, "Undo").click()
    assert [attempt.presses for attempt in attempts(activity, page)] == [(), ((1, 1),)]


def test_another_activity_starts_afresh_and_leaves_this_one_alone(page, show):
    show(CLASSIC, title="Practice")
    lights(page).first.click()
    show(CLASSIC, title="Test")
    assert values(page) == CLASSIC.values
    show(CLASSIC, title="Practice")
    assert values(page) == CLASSIC.pressed(0, 0).values


def test_two_tabs_keep_in_step(page, show):
    show(CLASSIC)
    other = page.context.new_page()
    other.goto(page.url)
    lights(other).first.click()
    expect(page.locator(".turnred-result")).to_have_text(code(other))
    assert values(page) == CLASSIC.pressed(0, 0).values


def test_the_page_plays_and_says_so_when_storage_is_denied(page, show):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})"
    )
    activity = show("010/111/010")
    lights(page).nth(4).click()
    expect(page.locator(".turnred-unsaved")).to_contain_text("not saving your work")
    assert attempts(activity, page)[0].is_solved


@pytest.mark.parametrize(
    "saved", ["{", "null", '{"player": [1, 2, 3], "boards": [{"moves": [25], "hints": 0}]}']
)
def test_damaged_progress_starts_afresh(page, show, saved):
    activity = show(CLASSIC)
    page.evaluate("saved => localStorage.setItem(localStorage.key(0), saved)", saved)
    page.reload()
    assert attempts(activity, page)[0].presses == ()


def test_clearing_asks_first_and_gives_the_next_student_a_code_of_their_own(page, show):
    activity = show("010/111/010")
    lights(page).nth(4).click()
    first = code(page)
    page.once("dialog", lambda dialog: dialog.dismiss())
    control(page, "Clear my work").click()
    assert code(page) == first
    page.once("dialog", lambda dialog: dialog.accept())
    control(page, "Clear my work").click()
    lights(page).nth(4).click()
    results = activity.results([first, code(page)])
    assert [(each.status, each.moves) for each in results] == [("ok", 1), ("ok", 1)]


def test_the_keyboard_plays_and_copies_the_code(page, show):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    activity = show("010/111/010")
    for key in ("Tab", "ArrowDown", "ArrowRight", "Space", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".turnred-copied")).to_have_text("Copied.")
    assert activity.results([page.evaluate("navigator.clipboard.readText()")])[0].is_solved


def test_markup_in_a_title_or_a_label_stays_text(page, show):
    markup = "</title></script><!--<script><img src=x> {data} &amp;"
    show(tr.Board.full(tr.Puzzle.graph([(markup, "b")])), title=markup)
    expect(page).to_have_title(markup)
    expect(page.locator("h1")).to_have_text(markup)
    expect(lights(page).first).to_have_accessible_name(markup)


@pytest.mark.parametrize(("scheme", "paper"), [("light", 255), ("dark", 17)])
@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_fits_and_passes_axe(page, show, scheme, paper, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)
    puzzles = [grid(5), grid(3, 30), PUZZLES["graph"]]
    show([tr.generate(puzzle, seed=1) for puzzle in puzzles], title="W" * 60, hints=True)
    for button in control(page, "Hint").all():
        button.click()
    expect(page.locator("body")).to_have_css("background-color", f"rgb({paper}, {paper}, {paper})")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    report = Axe().run(page)
    assert report.violations_count == 0, report.generate_report()
