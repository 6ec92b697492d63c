"""Short games for the undo check, as lists of steps, and the boards that they should show."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnred_widget.classroom.check.cases import SHAPES, speckled
from turnred_widget.model import Board, Dice, History, Puzzle

Script = Sequence[Any]  # Each step is a cell to press, or one of these two:
UNDO = "undo"
OTHER_GAME = "other game"  # Start a second game and press in it, which must not affect the first.

_LONG_GAME = 30


def games() -> Iterator[tuple[Board, Script]]:
    """Smallest and shortest first. None undoes at move 0, which courses define differently."""
    for shape in SHAPES:
        puzzle = Puzzle.grid(*shape)
        first, middle, last = (puzzle.cells[i] for i in (0, len(puzzle) // 2, -1))
        for script in (
            [first, UNDO],
            [first, last, UNDO, UNDO],
            [last, last, UNDO, UNDO],
            [first, last, UNDO, middle, UNDO, UNDO],
        ):
            yield Board.blank(puzzle), script
            yield speckled(puzzle), script
    puzzle, dice = Puzzle.grid(3, 4), Dice(0, "undo")
    presses = [*puzzle.cells, *(puzzle.cells[dice.below(len(puzzle))] for _ in range(_LONG_GAME))]
    yield speckled(puzzle), [*presses, *[UNDO] * len(presses)]
    yield Board.blank(puzzle), [(1, 2), OTHER_GAME, UNDO]


def boards_after(board: Board, script: Script) -> list[Board]:
    """The board at the start, and after each step."""
    history, boards = History(board), [board]
    for step in script:
        if step != OTHER_GAME:
            history = history.stepped_back() if step == UNDO else history.pressed(step)
        boards.append(history.board)
    return boards
