"""How a cell is named: (row, col) on a grid, any label on a graph."""

import operator
from typing import Any, TypeAlias

from turnred_widget.errors import NoSuchCellError, brief, is_integer

Cell: TypeAlias = int | str | tuple[int | str, ...]


def as_cell(value: Any) -> Cell:
    """Return the plain label that `value` stands for: lists become tuples, NumPy's ints ints.

    >>> as_cell([2, 3])
    (2, 3)
    """
    plain = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(plain, tuple | list):
        return tuple(_part(part, value) for part in plain)
    return _part(plain, value)


def one_cell(arguments: tuple[Any, ...]) -> Cell:
    """Let a method be called both as `press(2, 3)` and as `press(cell)`."""
    if len(arguments) not in (1, 2):
        raise TypeError(f"give a row and a column, or one cell; got {len(arguments)} arguments.")
    return as_cell(arguments[0] if len(arguments) == 1 else arguments)


def _part(part: Any, whole: object) -> int | str:
    if isinstance(part, str):
        return str(part)
    if is_integer(part):
        return operator.index(part)
    raise NoSuchCellError(
        f"{brief(whole)} is not a cell. A cell is an integer, a string or a tuple of them, "
        "such as (2, 3)."
    )
