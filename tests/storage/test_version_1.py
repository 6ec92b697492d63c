"""Every later release must open these files and codes. Never write them again: add new ones."""

import json

import pytest

import turnred_widget as tr
from tests.storage.samples import PUZZLES, VERSION_1, sample_board

CODES = json.loads((VERSION_1 / "codes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("kind", PUZZLES)
def test_a_code_still_opens(kind):
    assert tr.from_code(CODES[kind]) == sample_board(PUZZLES[kind])


@pytest.mark.parametrize("kind", PUZZLES)
def test_a_game_still_opens(kind):
    puzzle, game = PUZZLES[kind], tr.load(VERSION_1 / f"{kind}.json")
    first, last = puzzle.cells[0], puzzle.cells[-1]
    assert game.board == sample_board(puzzle).pressed(first)
    assert game.goal == tr.Board.full(puzzle)
    assert (game.undo_stack, game.redo_stack, game.scramble) == ((first,), (last,), None)


def test_a_game_before_its_deal_still_deals_the_same_board():
    game = tr.load(VERSION_1 / "pregame.json")
    assert (game.phase, game.board) == (tr.Phase.PREGAME, tr.Board("000/000/000"))
    game.new_game()
    assert game.board == tr.Board("000/100/110")


def test_a_dealt_game_keeps_its_scramble_and_rules():
    game = tr.load(VERSION_1 / "ingame.json")
    assert (game.phase, game.scramble.presses) == (tr.Phase.INGAME, ((0, 1), (0, 1), (2, 0)))
    assert (game.rules.name, game.rules.clicks) == ("TurnRed", 3)
    game.press(2, 0)
    assert game.phase is tr.Phase.POSTGAME


def test_a_won_game_is_still_locked():
    game = tr.load(VERSION_1 / "postgame.json")
    assert (game.phase, game.is_won, game.move_count) == (tr.Phase.POSTGAME, True, 1)
    with pytest.raises(tr.IllegalMoveError):
        game.press(0, 0)


def test_setup_mode_goes_on():
    game = tr.load(VERSION_1 / "setup.json")
    game.press(1, 0)
    assert (game.setup_mode, game.board) == (True, tr.Board("01/10"))
