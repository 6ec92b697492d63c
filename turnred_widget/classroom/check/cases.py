"""The boards that the checks try, which are the same every time, and the sizes to suspect."""

import math
import time
from collections.abc import Callable
from functools import cache
from itertools import product

from turnred_widget.classroom.check.guard import Outcome
from turnred_widget.model import Board, Dice, Puzzle, from_values

# The last is wider than any size that a student is likely to have written into the code.
SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
SHAPES += [(3, 4), (4, 3), (4, 4), (5, 5), (3, 11)]

_FIXED_SIZES = sorted({*product(range(2, 13), repeat=2), *((n, n) for n in range(13, 33))})
_FIXED_SIZES.sort(key=math.prod)
_SLOW_SECONDS, _MOST_SLOW_SIZES = 0.2, 2
_HOW_TO_MEASURE = "There are len(cells) rows and len(cells[0]) columns."
ASSUMES_A_SQUARE = (
    "It is right on square boards, so it may be assuming a square, or have the height and width "
    f"swapped. {_HOW_TO_MEASURE}"
)


def speckled(puzzle: Puzzle, seed: int = 0) -> Board:
    """Lights on and off at random, solvable or not."""
    dice = Dice(seed, f"check {puzzle.shape}")
    return from_values(puzzle, bytes(dice.below(2) for _ in range(len(puzzle))))


@cache
def starts(shape: tuple[int, int]) -> list[Board]:
    """All off, where a press is easiest to see, then all on, then a mixture."""
    puzzle = Puzzle.grid(*shape)
    return list(dict.fromkeys([Board.blank(puzzle), Board.full(puzzle), speckled(puzzle)]))


def fixed_size(is_right: Callable[[tuple[int, int]], bool]) -> str | None:
    """Name the one size on which the code is right, if there is one."""
    slow_sizes = 0  # One may be only a pause to collect garbage.
    for rows, cols in _FIXED_SIZES:
        start = time.process_time()
        if is_right((rows, cols)):
            if not is_right((rows - 1, cols - 1)) and not is_right((rows + 1, cols + 1)):
                found = f"It is right on a {rows}×{cols} board"
                return f"{found}, so the size may be written into the code. {_HOW_TO_MEASURE}"
            if rows == cols:
                return None
        slow_sizes += time.process_time() - start > _SLOW_SECONDS
        if slow_sizes == _MOST_SLOW_SIZES:
            return None  # Its work grows with the board, and a larger one might swamp the kernel.
    return None


def until_stopped(attempt: Callable[..., Outcome]) -> Callable[..., Outcome]:
    """Looking for a cause waits for one endless loop at most. Later attempts fail at once."""
    last = Outcome()

    def wary(*case: object) -> Outcome:
        nonlocal last
        last = last if last.was_stopped else attempt(*case)
        return last

    return wary
