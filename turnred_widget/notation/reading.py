"""Read rows of cells from text or nested lists."""

from typing import Any

from turnred_widget.errors import BoardError


def read_rows(
    source: Any, *, shape: tuple[int, ...] | None = None, on: str | None = None, colors: int = 2
) -> list[bytes]:
    """Return equally long rows, one byte a cell, each below `colors`.

    `shape` is (rows, cols), or (n,) for a flat list, which comes back as one row.
    """
    rows = source.split("/") if isinstance(source, str) else list(source)
    if rows and isinstance(rows[0], int):
        rows = [rows]
    cells = [bytes(int(cell) for cell in row) for row in rows]
    if not cells or not cells[0] or any(len(row) != len(cells[0]) for row in cells):
        raise BoardError("a board needs rows of equal length.")
    if any(max(row) >= colors for row in cells):
        raise BoardError(f"cells must be below {colors}.")
    if shape and (len(cells), len(cells[0])) != (1, *shape)[-2:]:
        raise BoardError(f"the board does not have the shape {shape}.")
    return cells
