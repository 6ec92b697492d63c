import json
from pathlib import Path

import pytest
from hypothesis import given

import turnred_widget as tr
from tests.strategies import boards, grids

SAMPLES = json.loads((Path(__file__).parent / "fixtures/flip_ids.json").read_text("utf-8"))["games"]
GAME = "d074191345d1644c17058,b18"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["board"])
def test_flips_own_ids_are_read_and_written(sample):
    board = tr.from_code(sample["id"])
    assert board.to_text() == sample["board"]
    assert len(tr.solve(board)) == sample["par"]
    assert tr.to_flip_id(board) == sample["id"]


def test_a_row_of_the_matrix_is_what_one_press_flips():
    puzzle = tr.from_code("2x1:d,0").puzzle  # The rows are 11 and 01.
    assert (puzzle.footprint(0, 0), puzzle.footprint(0, 1)) == (((0, 0), (0, 1)), ((0, 1),))


@pytest.mark.parametrize(
    "text",
    [f"3:{GAME}", f"3x3c:{GAME}", f"3r:{GAME}", f"3X3:{GAME.upper()}", f"flip.html#3x3%3A{GAME}"],
)
def test_every_form_of_an_id_is_read(text):
    assert repr(tr.from_code(text)) == "Board('101/100/011')"


@given(boards(grids.map(lambda grid: tr.Puzzle(grid.wiring))))
def test_any_two_colour_grid_reads_back(board):
    assert tr.from_code(tr.to_flip_id(board)) == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5x5c#123456789012345", "Copy the game ID instead"),
        (f"3x3:{GAME[:-1]}", "grid has 2 hex digits"),
        (f"3x3:{GAME[1:]}", "matrix has 20 hex digits"),
        (f"3x3:g{GAME[1:]}", "not a hex digit"),
        (f"3x3:{GAME[:-1]}9", "last digit"),
        ("1000x1000:0,0", "needs 250,000,000,000"),
        ("1001:0,0", "1,000"),
    ],
)
def test_a_bad_id_is_refused_with_the_cause(text, message):
    with pytest.raises(tr.BoardError, match=message):
        tr.from_code(text)


@pytest.mark.parametrize(
    "puzzle", [tr.Puzzle.grid(3, colors=3), tr.Puzzle.graph([(0, 1)]), tr.Puzzle.grid(100)]
)
def test_what_flip_cannot_hold_is_sent_to_share_codes(puzzle):
    with pytest.raises(tr.BoardError, match="Use to_code"):
        tr.to_flip_id(tr.Board.blank(puzzle))
