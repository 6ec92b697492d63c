"""How hard a puzzle's boards can be."""

from functools import lru_cache
from itertools import product

import numpy as np

from turnred_widget.solving.shortest import Patterns, length
from turnred_widget.solving.system import System
from turnred_widget.solving.vectors import Array, modulo


def quiet_steps(system: System) -> Array:
    """For each cell, the least by which quiet patterns change its count; `colors` if none does."""
    patterns = system.shortener.quiet.rows
    return np.asarray(np.gcd.reduce(patterns, axis=0, initial=system.colors))


def ceiling(system: System) -> int:
    """A number of presses that is proved to be enough for every solvable board."""
    colors = system.colors
    # Some solution has less than the lead at every pivot of the quiet patterns.
    least = system.sweep.cells * (colors - 1) - sum(colors - n for n in system.quiet_choices.leads)
    # The shortest is no longer than the average. Over all solutions, a cell's count is spread
    # evenly in steps, at worst from step - 1 to colors - 1.
    average = length(quiet_steps(system) - 1 + colors - 1) // 2
    return min(least, average)


@lru_cache(maxsize=1)
def every_shortest(system: System) -> Array:
    """A shortest solution of each solvable board, by trying every way to press a small puzzle."""
    quiet, colors, cells = system.shortener.quiet, system.colors, system.sweep.cells
    leads = dict(zip(quiet.pivots, quiet.leads, strict=True))
    sizes = [leads.get(cell, colors) for cell in range(cells)]
    one_for_each_board = np.indices(sizes, np.uint8).reshape(cells, -1).T
    if len(one_for_each_board) < quiet.size:
        return np.array([system.shortener.shortest(counts) for counts in one_for_each_board])
    best = one_for_each_board.copy()
    patterns = Patterns(quiet.basis, colors)
    for multiples in product(*map(range, patterns.orders)):
        pattern = patterns.added_to(np.zeros(cells, np.uint8), multiples)
        other = modulo(one_for_each_board + pattern, colors)
        is_shorter = other.sum(axis=1) < best.sum(axis=1)
        best[is_shorter] = other[is_shorter]
    return best
