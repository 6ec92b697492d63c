"""Puzzles too large for brute force, against SymPy's linear algebra."""

import math
import random

import pytest
from sympy import GF, ZZ, Matrix
from sympy.matrices.normalforms import invariant_factors
from sympy.polys.matrices import DomainMatrix

import turnred_widget as tr
from tests.solving.oracles import board_from, columns, graph, grid, scrambled
from turnred_widget.model.wiring import PATTERNS


def rank(rows, prime):
    return DomainMatrix.from_list(rows, ZZ).convert_to(GF(prime)).rank()


@pytest.mark.parametrize("colors", [2, 3, 5, 7])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_nullity_and_solvability_over_a_field(pattern, wrap, colors):
    puzzle, dice = grid(5, 6, wrap=wrap, pattern=pattern, colors=colors), random.Random(1)
    rows = columns(puzzle).tolist()
    full = rank(rows, colors)
    assert tr.nullity(puzzle) == len(puzzle) - full
    noise = board_from(puzzle, dice.choices(range(colors), k=len(puzzle)))
    for board in (noise, scrambled(puzzle, dice, 20)):
        augmented = [[*row, value] for row, value in zip(rows, board.values, strict=True)]
        assert tr.is_solvable(board) == (rank(augmented, colors) == full)


@pytest.mark.parametrize(
    "make",
    [
        lambda colors: grid(2, 4, colors=colors),
        lambda colors: grid(4, colors=colors),
        lambda colors: grid(3, wrap=True, colors=colors),
        lambda colors: grid(3, pattern="row-column", colors=colors),
        lambda colors: graph([(n, (n + 1) % 9) for n in range(9)] + [(0, 4)], colors=colors),
    ],
)
def test_composite_colours_agree_with_the_smith_normal_form(make):
    factors = [int(f) for f in invariant_factors(Matrix(columns(make(2))), domain=ZZ)]
    factors += [0] * (len(make(2)) - len(factors))
    for colors in (4, 6, 8, 9):
        puzzle, orders = make(colors), [math.gcd(factor, colors) for factor in factors]
        assert tr.nullity(puzzle) == sum(order > 1 for order in orders)
        if math.prod(orders) <= 5_000:
            board = scrambled(puzzle, random.Random(colors), 30)
            found = {solution.presses: len(solution) for solution in tr.solutions(board)}
            assert len(found) == math.prod(orders)
            assert len(tr.solve(board)) == min(found.values())
