"""Recognise the usual mistakes in undo. Each is written out, and has to predict a whole game."""

from collections.abc import Callable
from typing import Any

from turnred_widget.classroom.check.scripts import UNDO, Script
from turnred_widget.model import Board
from turnred_widget.model.board import after

_START = Board("100/001/000")
_SCRIPT: Script = [(0, 0), (1, 2), (2, 1), UNDO, UNDO, (0, 2), (1, 1), UNDO, UNDO, UNDO]


def _press_and_record(moves: list[Any]) -> list[Any]:
    return moves[-1:]  # Popped, then pushed straight back.


def _take_all(moves: list[Any]) -> list[Any]:
    taken, moves[:] = moves[:], []
    return taken


def _take_one_and_forget(moves: list[Any]) -> list[Any]:
    return _take_all(moves)[-1:]


# Each takes the recorded moves, may change them, and returns the cells that its undo presses.
_MISTAKES: dict[str, Callable[[list[Any]], list[Any]]] = {
    "The history is a queue: undo takes back the oldest move. It should be a stack, where the "
    "newest move comes off first: use pop() rather than pop(0) or popleft().": (
        lambda moves: [moves.pop(0)]
    ),
    "A second undo puts the move back, so the move is still in the history. Either undo does not "
    "remove it, or undo calls press, which records it again.": _press_and_record,
    "Undo changes nothing. If you keep earlier boards, copy every row: cells[:] and list(cells) "
    "share their rows with the board that you go on to change.": lambda moves: [],
    "Undo goes all the way back to the start. It should take back one move.": _take_all,
    "Only the last move is remembered. Keep every move, in a list.": _take_one_and_forget,
}


def undo_mistake(play: Callable[[Board, Script], list[Board]]) -> str | None:
    """The usual mistake that fits the boards which `play` shows, if one does."""
    seen = play(_START, _SCRIPT)
    return next((text for text, undo in _MISTAKES.items() if _predict(undo) == seen), None)


def _predict(undo: Callable[[list[Any]], list[Any]]) -> list[Board]:
    moves: list[Any] = []
    boards = [_START]
    for step in _SCRIPT:
        if step != UNDO:
            moves.append(step)
        boards.append(after(boards[-1], undo(moves) if step == UNDO else [step]))
    return boards
