"""Check a student's press function."""

from collections.abc import Callable
from functools import partial
from typing import Any

from turnred_widget.classroom.check import guard
from turnred_widget.classroom.check.answers import check_callable, name_of, pressed_by
from turnred_widget.classroom.check.cases import SHAPES, starts
from turnred_widget.classroom.check.markup import Figure
from turnred_widget.classroom.check.press_mistakes import press_mistake
from turnred_widget.classroom.check.report import Report, counterexample
from turnred_widget.model import Board


def press(function: Callable[..., Any], *, seconds: float = 2) -> Report:
    """Check `function(cells, row, col)`, which changes `cells` or returns new ones.

    Each call may take `seconds`.

    >>> def flip_one(cells, row, col):
    ...     cells[row][col] = 1 - cells[row][col]
    >>> press(flip_one).counterexample.expected.to_list()
    [[1, 1]]
    """
    check_callable(function, "check.press(press)")
    guard.check_seconds(seconds)

    def attempt(board: Board, cell: Any) -> guard.Outcome:
        return guard.run(partial(pressed_by, function, board, cell), seconds)

    boards = [board for shape in SHAPES for board in starts(shape)]
    cases = [(board, cell) for board in boards for cell in board.puzzle.cells]
    for board, cell in cases:
        outcome = attempt(board, cell)
        if outcome.value != board.pressed(cell):
            mistake = None if outcome.was_stopped else press_mistake(attempt)
            return _failure(function, board, cell, outcome, mistake)
    return Report(name_of(function), f"was right for {len(cases)} presses on {len(boards)} boards")


def differences(expected: Board, actual: Board) -> str:
    """Name the cells that are wrong."""
    wrong = [str(cell) for cell in expected.puzzle.cells if expected[cell] != actual[cell]]
    if len(wrong) == 1:
        return f"Cell {wrong[0]} is wrong."
    rest = wrong[-1] if len(wrong) <= 6 else f"{len(wrong) - 5} more"
    return f"Cells {', '.join(wrong[:-1][:5])} and {rest} are wrong."


def _failure(
    function: object, board: Board, cell: Any, outcome: guard.Outcome, mistake: str | None
) -> Report:
    name, expected, actual = name_of(function), board.pressed(cell), outcome.value
    figures = [Figure("Before", board, [cell]), Figure("Expected", expected)]
    if actual is not None:
        figures.append(Figure("Yours", actual))
    case = counterexample(
        outcome,
        function,
        "" if actual is None else differences(expected, actual),
        call=f"{name}({board.to_list()}, {cell[0]}, {cell[1]})",
        before=board,
        expected=expected,
        actual=actual,
        mistake=mistake,
    )
    return Report(name, "", case, figures)
