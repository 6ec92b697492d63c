"""The solver against published figures."""

import numpy as np
import pytest

import turnred_widget as tr
from tests.solving import published
from tests.solving.oracles import grid
from turnred_widget.model.board import after


@pytest.mark.parametrize(
    ("wrap", "expected"), [(False, published.GRID_NULLITY), (True, published.TORUS_NULLITY)]
)
def test_nullity(wrap, expected):
    assert [tr.nullity(grid(n, wrap=wrap)) for n in range(1, len(expected) + 1)] == expected


@pytest.mark.parametrize("side", range(1, 39))  # The benchmark checks 39, which takes far longer.
def test_shortest_with_every_light_on(side):
    board = tr.Board.full(grid(side))
    solution = tr.solve(board)
    assert len(solution) == published.ALL_ON_SHORTEST[side - 1]
    assert solution.is_shortest
    assert after(board, solution.presses).is_solved


@pytest.mark.parametrize(("side", "par"), published.LONGEST_PAR.items())
def test_the_hardest_board_can_be_generated_and_no_harder(side, par):
    assert len(tr.solve(tr.generate(grid(side), par=par, seed=1))) == par
    with pytest.raises(tr.BoardError, match=r"impossible|gave up"):
        tr.generate(grid(side), par=par + 1, seed=1)


def test_how_many_5x5_boards_have_each_par():
    # The first two cells tell the four quiet patterns apart, so 23 bits give each board once.
    one, other = (int(p.to_text().replace("/", ""), 2) for p in tr.quiet_patterns(grid(5)))
    quiet = [0, one, other, one ^ other]
    assert {pattern >> 23 for pattern in quiet} == {0, 1, 2, 3}
    presses = np.arange(2**23, dtype=np.uint32)
    pars = np.minimum.reduce([np.bitwise_count(presses ^ pattern) for pattern in quiet])
    assert np.bincount(pars).tolist() == published.BOARDS_BY_PAR_5X5
    for bits in range(0, 2**23, 41_947):
        cells = [divmod(24 - bit, 5) for bit in range(25) if bits >> bit & 1]
        assert len(tr.solve(after(tr.Board.blank(grid(5)), cells))) == pars[bits]


def test_the_5x5_chase_table():
    assert tr.chase_table(grid(5)) == published.CHASE_TABLE_5X5


@pytest.mark.parametrize(("board", "par", "count"), published.WORKED_EXAMPLES)
def test_worked_examples(board, par, count):
    found = list(tr.solutions(board))
    assert len(found) == count
    assert tr.is_solvable(board) == (par is not None)
    if par is not None:
        assert len(tr.solve(board)) == par
