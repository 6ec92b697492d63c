"""The boards that the checks try: the same every time, and smallest first."""

from turnred_widget.model import Board, Dice, Puzzle
from turnred_widget.model.board import from_values

# The last is wider than any size that a student is likely to have written into the code.
SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
SHAPES += [(3, 4), (4, 3), (4, 4), (5, 5), (3, 11)]


def speckled(puzzle: Puzzle, seed: int = 0) -> Board:
    """Lights on and off at random, solvable or not."""
    dice = Dice(seed, f"check {puzzle.shape}")
    return from_values(puzzle, bytes(dice.below(2) for _ in range(len(puzzle))))


def starts(shape: tuple[int, int]) -> list[Board]:
    """All off, where a press is easiest to see, then all on, then a mixture."""
    puzzle = Puzzle.grid(*shape)
    return list(dict.fromkeys([Board.blank(puzzle), Board.full(puzzle), speckled(puzzle)]))
