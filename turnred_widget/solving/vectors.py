"""Boards and presses as NumPy vectors, with one byte for each cell."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from turnred_widget.model import Board, Cell, Puzzle
from turnred_widget.model.board import as_goal, from_values
from turnred_widget.model.wiring import GridWiring

Array: TypeAlias = NDArray[Any]


def modulo(values: Array, colors: int) -> Array:
    """`values % colors`, as bytes. NumPy divides many times faster than it takes remainders."""
    remainders: Array = values - values // colors * colors
    return remainders.astype(np.uint8, copy=False)


def vector_of(board: Board) -> Array:
    return np.frombuffer(board.values, np.uint8)


def board_of(puzzle: Puzzle, vector: Array) -> Board:
    return from_values(puzzle, modulo(vector, puzzle.colors).tobytes())


def lights_to_clear(board: Board, goal: Any) -> Array:
    """The board minus the goal. Whatever turns these lights off takes the board to the goal."""
    colors = board.puzzle.colors
    return modulo(vector_of(board) + colors - vector_of(as_goal(goal, board.puzzle)), colors)


def cells_of(puzzle: Puzzle, counts: Array) -> tuple[Cell, ...]:
    """Each cell as many times as it is pressed, in cell order."""
    indexes = np.flatnonzero(counts)
    return tuple(map(puzzle.wiring.cell, np.repeat(indexes, counts[indexes]).tolist()))


def effect_of(puzzle: Puzzle, counts: Array) -> Array:
    """What pressing each cell so many times adds to a board."""
    wiring = puzzle.wiring
    total = np.zeros(puzzle.shape, np.int32)
    if isinstance(wiring, GridWiring):
        presses = counts.reshape(wiring.shape)
        for down, right in wiring.offsets:
            from_rows, to_rows = shift(down, wiring.rows)
            from_cols, to_cols = shift(right, wiring.cols)
            total[to_rows, to_cols] += presses[from_rows, from_cols]
    else:
        for index in np.flatnonzero(counts).tolist():
            total.flat[list(wiring.effect(index))] += counts[index]
    return modulo(total.ravel(), puzzle.colors)


def shift(step: int, length: int) -> tuple[slice, slice]:
    """The part of a line that stays on it when it moves by `step`, and where that part lands."""
    return slice(max(0, -step), length - max(0, step)), slice(max(0, step), length - max(0, -step))
