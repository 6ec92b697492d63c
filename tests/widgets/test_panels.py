from hypothesis import given
from hypothesis import strategies as st

import turnred_widget as tr
from tests import strategies
from tests.widgets.page import Page


def test_the_stack_panel_lists_both_stacks_top_first_and_redoes():
    view = tr.GameView("100/000/000", panels=["stack"], coordinates="A1")
    page = Page(view)
    page.click([0, 1], [1, 2], [2, 0])
    page.use("Undo")
    assert page.panel("stack")["undo"]["top"] == ["C2", "B1"]
    assert page.panel("stack")["redo"]["top"] == ["A3"]
    page.send({"panel": "stack", "do": "redo"})
    assert (view.move_count, page.panel("stack")["canRedo"]) == (3, False)


def test_the_scramble_panel_never_alters_the_game_and_starts_over_with_each_deal():
    view = tr.TurnRed(seed=1, panels=["scramble"])
    page, before = Page(view), view.game.state
    page.send({"panel": "scramble", "do": "step", "index": 17})
    assert page.panel("scramble")["frame"]["values"] == page.position["values"]
    assert view.game.state is before
    page.use("New Game")
    assert page.panel("scramble")["frame"]["values"] == "0" * 100


def test_the_solver_panel_gives_nothing_away_until_asked():
    page = Page(tr.GameView("010/111/010", panels=["solver"]))
    assert (page.panel("solver")["lines"], page.position["marks"]) == ([], {})
    page.send({"panel": "solver", "do": "hint"})
    assert (page.panel("solver")["lines"], page.position["marks"]) == (["Press (1, 1)."], {"4": 1})
    page.click([0, 0])
    assert page.position["marks"] == {}


def test_par_is_for_move_zero_however_the_player_strays():
    page = Page(tr.GameView("010/111/010", panels=["solver"]))
    page.click([0, 0], [2, 2])
    page.send({"panel": "solver", "do": "par"})
    assert page.panel("solver")["lines"] == ["Par is 1."]


@given(strategies.puzzles, st.data())
def test_the_solutions_marks_stay_right_whatever_is_pressed(puzzle, data):
    view = tr.PortableView(tr.Board.blank(puzzle), panels=["solver"])
    page = Page(view)
    page.send({"panel": "solver", "do": "solution"})
    for index in data.draw(st.lists(st.integers(0, len(puzzle.cells) - 1), max_size=4)):
        page.click(puzzle.cells[index] if puzzle.is_grid else index)
        board = view.board
        for marked, count in page.position["marks"].items():
            for _ in range(count):
                board = board.pressed(puzzle.cells[int(marked)])
        assert board.is_solved
    view.close()


def test_an_unsolvable_board_shows_its_proof():
    page = Page(tr.GameView([[0, 0]], panels=["solver"]))
    page.use("Setup")
    page.click([0, 0])
    page.send({"panel": "solver", "do": "hint"})
    assert page.position["weights"] == "11"  # Either press changes both cells.


def test_the_share_panel_shows_the_code_and_loads_a_code_or_a_board():
    view = tr.LightsOut(seed=1, panels=["share"])
    page, other = Page(view), tr.Board("12/01", tr.Puzzle.grid(2, colors=3))
    assert tr.from_code(page.panel("share")["code"]) == view.board
    page.send({"panel": "share", "do": "load", "text": "1 0 1\n0 1 0"})
    assert view.board == tr.Board("101/010")
    page.send({"panel": "share", "do": "load", "text": f" {tr.to_code(other)}\n"})
    assert view.board == other


def test_a_bad_paste_gets_a_message_and_loses_nothing():
    view = tr.LightsOut(seed=1, panels=["share"])
    page = Page(view)
    page.click([0, 0])
    page.send({"panel": "share", "do": "load", "text": "101\n101\n01"})
    assert "2 cells" in page.panel("share")["message"]
    assert view.move_count == 1


def test_panels_can_be_changed_on_a_live_view():
    view = tr.LightsOut(panels=["stack"])
    view.panels = ["state", "matrix"]
    assert [panel["kind"] for panel in Page(view).screen["panels"]] == ["state", "matrix"]
