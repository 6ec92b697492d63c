import random
from collections import Counter

import pytest

import turnred_widget as tr
from turnred_widget.model import Dice
from turnred_widget.model.scramble import deal


def test_a_scrambles_boards_run_from_the_start_through_each_press():
    boards = tr.Scramble(tr.Board("00/00"), ((0, 0), (1, 1))).boards
    assert [board.to_text() for board in boards] == ["00/00", "11/10", "10/01"]
    assert (len(boards), boards[-1], boards[1:2]) == (3, tr.Board("10/01"), (tr.Board("11/10"),))
    with pytest.raises(IndexError, match="from 0 to 2"):
        boards[3]


def test_a_deal_follows_the_sequence_that_python_promises_to_keep():
    # The random module's documentation guarantees random() for a given seed in every version.
    stream = random.Random(b"0:7")
    expected = tuple(divmod(int(stream.random() * 100), 10) for _ in range(17))
    assert tr.Game.turn_red(seed=7).scramble.presses == expected


@pytest.mark.parametrize(
    ("seed", "board"),
    [(1, "00011/11100/01000/11011/10000"), ("Übung 3", "01001/10001/10001/11111/01010")],
)
def test_a_seed_that_a_teacher_wrote_down_keeps_its_board(seed, board):
    assert tr.Game.lights_out(seed=seed).board.to_text() == board


def test_a_number_and_its_text_are_the_same_seed():
    assert tr.Game.turn_red(seed=7).board == tr.Game.turn_red(seed="7").board


def test_each_deal_of_a_seeded_game_is_new_and_repeatable():
    def deals(game):
        for _ in range(4):
            yield game.board
            game.new_game()

    first, second = (list(deals(tr.Game.turn_red(seed=3))) for _ in range(2))
    assert first == second
    assert len(set(first)) == 4


@pytest.mark.parametrize("seed", [None, 5])
def test_dealing_leaves_the_global_random_state_alone(seed):
    before = random.getstate()
    tr.Game.turn_red(seed=seed).new_game()
    tr.Game.lights_out(seed=seed).new_game()
    assert random.getstate() == before


def test_games_without_a_seed_differ():
    assert tr.Game.turn_red().board != tr.Game.turn_red().board


@pytest.mark.parametrize("seed", [1.5, [1], True])
def test_a_seed_is_an_integer_or_a_string(seed):
    with pytest.raises(tr.BoardError, match="seed must be an integer or a string"):
        tr.Game.turn_red(seed=seed)


def test_a_deal_without_clicks_is_uniform_over_the_lit_solvable_boards():
    blank = tr.Board.blank(tr.Puzzle.grid(1, 5))  # Half of its 32 boards can be solved.
    solvable = {blank}
    for cell in blank.puzzle.cells:
        solvable |= {board.pressed(cell) for board in solvable}
    counts = Counter(deal(blank, Dice(seed)).boards[-1] for seed in range(3000))
    assert set(counts) == solvable - {blank}
    assert len(counts) == 15
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert chi_squared < 36.1  # The 99.9% point for 14 degrees of freedom.


def test_a_puzzle_that_no_press_changes_cannot_be_dealt():
    with pytest.raises(tr.BoardError, match="nothing to deal"):
        tr.Game(tr.Board.blank(tr.Puzzle.wired({"a": [], "b": []}))).new_game()
