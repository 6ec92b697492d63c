"""A grid that a student's own press function drives, so that they can click on their bug."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from turnred_widget.classroom.check import guard
from turnred_widget.classroom.check.answers import (
    check_callable,
    is_empty,
    name_of,
    plain_grid,
    pressed_by,
)
from turnred_widget.errors import TurnRedError
from turnred_widget.model import Board, Puzzle

if TYPE_CHECKING:
    from turnred_widget.widgets import SimpleGrid


def play(
    press_function: Callable[..., Any], board: Any = None, *, seconds: float = 2
) -> "SimpleGrid":
    """A clickable grid: each click calls `press_function(cells, row, col)` and shows the result.

    The board is 5×5 and all off unless one is given. A failed click leaves it as it was.
    """
    from turnred_widget.widgets import SimpleGrid  # The checks themselves need no front end.

    check_callable(press_function, "check.play(press, board)")
    guard.check_seconds(seconds)
    start = Board.blank(Puzzle.grid(5)) if board is None else plain_grid(board)
    name = name_of(press_function)

    def press(board: Board, cell: Any) -> Board:
        outcome = guard.run(lambda: pressed_by(press_function, board, cell), seconds)
        if is_empty(press_function) or outcome.failure == "not written":
            raise TurnRedError(f"Your {name} has no code yet. Write it, then run this cell again.")
        if outcome.failure:
            places = [line for line in outcome.traceback.splitlines() if not line.startswith(" ")]
            where = f" ({places[-1]})" if places else ""
            call = f"{name}(cells, {cell[0]}, {cell[1]})"
            raise TurnRedError(f"Your {call} failed. {outcome.problem}{where}")
        pressed: Board = outcome.value
        return pressed

    return SimpleGrid(start, press, caption=f"Each click calls your {name}.")
