import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnred_widget as tr
from tests import strategies


def after(board, presses):
    for cell in presses:
        board = board.pressed(cell)
    return board


def test_text_and_lists_give_the_same_board():
    board = tr.Board("011/100")
    assert board == tr.Board([[0, 1, 1], [1, 0, 0]])
    assert (board.shape, board[0, 2], board[1, 2]) == ((2, 3), 1, 0)
    assert (board.to_list(), board.to_text()) == ([[0, 1, 1], [1, 0, 0]], "011/100")


def test_a_board_prints_readably():
    assert str(tr.Board("01/10")) == "0 1\n1 0"
    assert str(tr.Board([1, 0], tr.Puzzle.graph([("a", "b")]))) == "a: 1\nb: 0"


@given(strategies.boards(strategies.grids))
def test_a_grids_repr_rebuilds_it(board):
    assert eval(repr(board), {"Board": tr.Board, "Puzzle": tr.Puzzle}) == board


def test_pressing_and_toggling_leave_the_original_alone():
    board = tr.Board("00/00")
    assert board.pressed(0, 0) == tr.Board("11/10")
    assert board.toggled(0, 0) == tr.Board("10/00")
    assert board.is_solved


def test_a_board_cannot_be_changed_in_place():
    board = tr.Board("00/00")
    board.to_list()[0][0] = 1
    with pytest.raises(TypeError):
        board[0, 0] = 1
    with pytest.raises(AttributeError):
        board.values = bytes(4)
    assert board.is_solved


def test_a_press_adds_one_modulo_the_colours():
    board = tr.Board("012/210", tr.Puzzle.grid(2, 3, colors=3))
    assert board.pressed(0, 1).to_text() == "120/220"


def test_a_game_given_for_a_board_is_refused_with_the_way_out():
    with pytest.raises(tr.BoardError, match=r"not a Game\. Pass its \.board"):
        tr.solve(tr.Game.lights_out())


def test_the_same_cells_on_another_puzzle_are_another_board():
    assert tr.Board.full(tr.Puzzle.grid(3)) != tr.Board.full(tr.Puzzle.grid(3, wrap=True))


@given(strategies.boards_with_presses(), st.randoms())
def test_presses_commute(case, random):
    board, presses = case
    assert after(board, presses) == after(board, random.sample(presses, len(presses)))


@given(strategies.boards_with_presses())
def test_as_many_presses_as_colours_change_nothing(case):
    board, presses = case
    assert after(board, presses * board.puzzle.colors) == board


@given(strategies.boards())
def test_a_board_survives_pickling(board):
    assert {pickle.loads(pickle.dumps(board))} == {board}


@given(strategies.boards_with_presses())
def test_a_history_steps_back_through_every_earlier_board(case):
    board, presses = case
    history, earlier = tr.History(board), []
    for cell in presses:
        earlier.append(history.board)
        history = history.pressed(cell)
    assert history.start == board
    while earlier:
        history = history.stepped_back()
        assert history.board == earlier.pop()
