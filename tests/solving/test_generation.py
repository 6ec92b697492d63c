"""generate."""

import pytest

import turnred_widget as tr
from tests.solving.oracles import grid, wired


@pytest.mark.parametrize("par", range(16))
def test_every_5x5_par(par):
    for seed in range(10):
        assert len(tr.solve(tr.generate(grid(5), par=par, seed=seed))) == par


@pytest.mark.parametrize(
    ("puzzle", "par"),
    [(grid(5, wrap=True), 7), (grid(5, colors=3), 20), (grid(4, colors=6), 20), (grid(19), 100)],
)
def test_par_on_other_puzzles(puzzle, par):
    assert len(tr.solve(tr.generate(puzzle, par=par, seed=1))) == par


def test_par_is_certain_even_where_the_solver_cannot_prove_it():
    board = tr.generate(grid(39), par=40, seed=1)
    assert sum(board.values) == 40 * 5  # No press changes more than five lights.
    assert len(tr.solve(board)) == 40


@pytest.mark.parametrize("options", [{}, {"par": 9}, {"solvable": False}])
def test_a_seed_repeats_and_seeds_differ(options):
    boards = [tr.generate(grid(5), seed=seed, **options) for seed in (1, 1, 2)]
    assert boards[0] == boards[1] != boards[2]


def test_without_a_par_the_board_is_solvable_and_not_yet_solved():
    assert {tr.generate(grid(1, 2), seed=seed).to_text() for seed in range(20)} == {"11"}


def test_unsolvable_boards():
    made = {tr.generate(grid(1, 2), solvable=False, seed=seed).to_text() for seed in range(20)}
    assert made == {"10", "01"}


@pytest.mark.parametrize(
    ("puzzle", "options", "message"),
    [
        (grid(5), {"par": 16}, "par 16 is impossible.*15 or fewer"),
        (grid(3), {"solvable": False}, "impossible.*no quiet pattern"),
        (wired({"a": []}), {}, "impossible: no press changes"),
        (grid(39), {"par": 500}, "gave up, though such a board may exist"),
        (grid(5), {"par": -1}, "par must be a whole number"),
        (grid(5), {"par": 2.5}, "par must be a whole number"),
        (grid(5), {"par": 3, "solvable": False}, "has no par"),
        (grid(5), {"solvable": "no"}, "True or False"),
        (grid(5), {"seed": 1.5}, "seed must be"),
    ],
)
def test_an_error_says_why(puzzle, options, message):
    with pytest.raises(tr.BoardError, match=message):
        tr.generate(puzzle, **options)
