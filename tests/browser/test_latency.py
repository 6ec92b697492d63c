"""On a slow network or a busy kernel, a press shows at once and is never lost."""

from itertools import accumulate

import pytest
from playwright.sync_api import expect

import turnred_widget as tr
from tests.browser.notebooks import serve_jupyter
from tests.browser.player import Player, digits
from tests.browser.proxy import Network

PUZZLES = [
    "tr.Puzzle.grid(4, 5)",
    "tr.Puzzle.grid(2, 3, wrap=True, colors=4)",
    "tr.Puzzle.grid(4, pattern='knight', colors=3)",
    "tr.Puzzle.grid(3, pattern='row-column')",
    "tr.Puzzle.grid(21, pattern=[(0, 1), (2, -1)])",
    "tr.Puzzle.graph([('a', 'b'), ('b', 'c'), ('c', 'a'), ('c', (1, 2))], colors=6)",
    "tr.Puzzle.wired({(0, 0): [(1, 1)], (0, 1): [(0, 0), (0, 1)], (1, 0): [(0, 1)], (1, 1): []})",
]
# The cell stays busy until the test makes this file.
BUSY = "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.02)\nos.remove('go')"


@pytest.fixture(scope="module")
def jupyter_server(tmp_path_factory):
    """Without subshells, as in most front ends, a running cell keeps clicks waiting."""
    with serve_jupyter(tmp_path_factory.mktemp("jupyter"), subshells=False) as server:
        yield server


@pytest.fixture(scope="module")
def network(jupyter_server):
    with Network(jupyter_server.port) as network:
        yield network


@pytest.fixture(scope="module")
def shared_notebook(browser, jupyter_server, network):
    with jupyter_server.open_shared(browser, height=1200, port=network.port) as notebook:
        yield notebook


@pytest.fixture(autouse=True)
def slow_network(network):
    network.round_trip = 0.1


@pytest.fixture
def while_busy(lab, jupyter_server):
    """Run a function while the kernel can answer nothing."""

    def run(function):
        lab.type_over(BUSY, 1)
        lab.start(1)
        lab.page.wait_for_function(f"{lab.KERNEL}.status === 'busy'")
        try:
            function()
        finally:
            (jupyter_server.folder / "go").touch()

    return run


@pytest.mark.parametrize("round_trip", [0, 0.1])
def test_200_quick_clicks_all_count_in_order(lab, network, round_trip):
    network.round_trip = round_trip
    player = Player(lab.show("view = tr.TurnRed(seed=1)\nview"))
    cells = [(4 + n % 2, 4 + n % 3) for n in range(200)]
    player.press_quickly(10 * row + col for row, col in cells)
    player.settle()
    assert lab.value("view.undo_stack") == [list(cell) for cell in cells]
    player.expect(lab.value("view.board.to_text()").replace("/", ""), moves=200)


def test_clicks_on_a_busy_kernel_are_shown_said_to_wait_and_applied_in_order(lab, while_busy):
    player = Player(lab.show("view = tr.TurnRed(seed=1)\nview"))
    cells = [(4 + n % 2, 4 + n % 3) for n in range(200)]
    *_, last = accumulate(cells, tr.Board.pressed, initial=tr.Game.turn_red(seed=1).board)

    def click():
        player.press_quickly(10 * row + col for row, col in cells)
        expect(player.status).to_contain_text("Waiting for the kernel")
        assert player.values == digits(last)

    while_busy(click)
    player.expect(last, moves=200)
    expect(player.status).not_to_contain_text("Waiting")
    assert lab.value("view.undo_stack") == [list(cell) for cell in cells]


@pytest.mark.parametrize("source", PUZZLES)
def test_every_puzzle_is_drawn_ahead_and_never_flickers(lab, source):
    player = Player(lab.show(f"tr.GameView(tr.Board.blank({source}))"))
    puzzle, indexes = eval(source), [0, 1, 2, 2, 1, 0, 0, 2] * 3
    presses = [puzzle.cells[index] for index in indexes]
    boards = list(accumulate(presses, tr.Board.pressed, initial=tr.Board.blank(puzzle)))
    at_once = player.lights.first.evaluate(
        "light => { light.click(); return light.closest('.turnred-lights').innerHTML }"
    )
    assert at_once.count('aria-pressed="true"') == len(puzzle.footprint(presses[0]))
    player.record()
    player.press_quickly(indexes[1:], milliseconds=20)
    player.expect(boards[-1], moves=len(indexes))
    assert player.pictures == [digits(board) for board in boards[1:]]


def test_setup_mode_is_drawn_ahead(lab, while_busy):
    player = Player(lab.show("tr.GameView('00/00')"))
    player.button("Setup").click()
    player.settle()
    player.record()

    def click():
        player.press(0, 3)
        assert player.values == "1001"

    while_busy(click)
    player.expect("1001", moves=0)
    assert player.pictures == ["0000", "1000", "1001"]


def test_presses_that_follow_a_control_wait_for_it_and_are_not_guessed(lab, while_busy):
    player = Player(lab.show("tr.GameView('00/00')"))
    player.record()
    while_busy(lambda: (player.button("Setup").click(), player.press(0)))
    player.expect("1000", moves=0)
    assert player.pictures == ["0000", "1000"]


def test_clicks_that_outrun_a_win_are_never_drawn(lab):
    player = Player(lab.show("view = tr.TurnRed(seed=1, rows=3, cols=3, clicks=1)\nview"))
    game = tr.Game.turn_red(seed=1, rows=3, cols=3, clicks=1)
    player.record()
    player.press_quickly([game.board.puzzle.index(game.scramble.presses[0]), 0, 1, 2], 5)
    expect(player.caption).to_have_text("You won in 1 move!")
    player.expect("0" * 9, moves=1)
    assert player.pictures == [digits(game.board), "0" * 9]


def test_two_views_clicked_at_once_settle_on_pythons_board(lab):
    output = lab.show("game = tr.Game('000/000')\ndisplay(tr.GameView(game), tr.GameView(game))")
    one, other = Player(output, 0), Player(output, 1)
    output.locator(".turnred-grid button").evaluate_all(
        "lights => [0, 11, 1, 11, 11].forEach((index) => lights[index].click())"
    )
    for player in (one, other):
        player.expect("000101", moves=5)


def test_presses_made_while_the_connection_is_down_are_kept(lab, network):
    player = Player(lab.show("view = tr.GameView('000/000')\nview"))
    network.round_trip = 2  # So that the first press is lost on its way.
    player.press(0)
    network.drop()
    try:
        expect(player.status).to_contain_text("Waiting for the connection")
        player.press_quickly([5, 1])  # Lab may put a dialog in the mouse's way.
    finally:
        network.round_trip, network.is_up = 0, True
    # Having found the server out of reach, Lab pauses for 10 to 30 s before it tries again.
    expect(player.status).not_to_contain_text("Waiting for the connection", timeout=120_000)
    player.expect("000101", moves=3)
    expect(player.status).not_to_contain_text("Waiting")
    assert lab.value("view.undo_stack") == [[0, 0], [1, 2], [0, 1]]
