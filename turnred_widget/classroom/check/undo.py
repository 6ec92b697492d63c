"""Check a student's class with undo.

Presses commute, so a queue gets back to the start just as a stack does. Only comparing the board
after every step tells them apart.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from turnred_widget.classroom.check import guard
from turnred_widget.classroom.check.answers import (
    board_of,
    call_method,
    check_callable,
    name_of,
    press_name,
)
from turnred_widget.classroom.check.cases import SHAPES, speckled
from turnred_widget.classroom.check.press import is_locked, press_mistake, wrong_step
from turnred_widget.classroom.check.report import Figure, Report
from turnred_widget.model import Board, Dice, History, Puzzle, after

Script = Sequence[Any]  # Each step is a cell to press, or one of these two:
UNDO = "undo"
OTHER_GAME = "other game"  # Start a second game and press in it, which must not affect the first.

_LONG_GAME = 30
_SHARED_STATE = (
    "It is right until a second game starts, so the games share something. Make the board and the "
    "history in __init__, not in the class's body, a default argument or a global variable."
)


def undo(cls: Callable[..., Any], *, seconds: float = 2) -> Report:
    """Check `cls(cells)`, with its `press(row, col)`, `undo()` and `get_board()`.

    `perform_move` may stand for `press`, and a win may lock the game. Each short game may take
    `seconds`.
    """
    check_callable(cls, "check.undo(MyGame)")
    guard.check_seconds(seconds)
    player, cases = _Player(cls, seconds), list(games())
    for board, script in cases:
        seen, outcome = player.play(board, script)
        expected = boards_after(board, script)
        if seen == expected:
            continue
        done = next(i for i, right in enumerate(expected) if seen[i : i + 1] != [right])
        if done < len(seen):
            outcome = guard.Outcome(seen[done], output=outcome.output)  # Any error came later.
        if done == 0 or not is_locked(expected[done - 1], outcome):
            return _failure(player, script[:done], expected[: done + 1], outcome)
    steps = sum(len(script) for _, script in cases)
    return Report(name_of(cls), f"was right after each of {steps} steps in {len(cases)} games")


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
    yield speckled(puzzle), [(1, 2), OTHER_GAME, UNDO]


def boards_after(board: Board, script: Script) -> list[Board]:
    """The board at the start, and after each step."""
    history, boards = History(board), [board]
    for step in script:
        if step != OTHER_GAME:
            history = history.stepped_back() if step == UNDO else history.pressed(step)
        boards.append(history.board)
    return boards


@dataclass(frozen=True)
class _Player:
    """Plays scripts on a student's class."""

    cls: Callable[..., Any]
    seconds: float

    def play(self, board: Board, script: Script) -> tuple[list[Board], guard.Outcome]:
        """The board at the start and after each step, for as long as the code keeps going."""
        seen: list[Board] = []
        outcome = guard.run(lambda: seen.extend(self._boards(board, script)), self.seconds)
        return seen[:], outcome

    def press_once(self, board: Board, cell: Any) -> guard.Outcome:
        seen, outcome = self.play(board, [cell])
        return outcome if outcome.failure else replace(outcome, value=seen[-1])

    def _boards(self, board: Board, script: Script) -> Iterator[Board]:
        game = self.cls(board.to_list())
        yield board_of(game, board.puzzle)
        for step in script:
            if step == OTHER_GAME:
                call_method(self.cls(board.to_list()), press_name(game), 0, 0)
            elif step == UNDO:
                call_method(game, "undo")
            else:
                call_method(game, press_name(game), *step)
            yield board_of(game, board.puzzle)


def _failure(
    player: _Player, steps: Script, expected: list[Board], outcome: guard.Outcome
) -> Report:
    pressed = [step for step in steps[-1:] if step not in (UNDO, OTHER_GAME)]
    methods = ["get_board", *("undo" if s == UNDO else press_name(player.cls) for s in steps)]
    return wrong_step(
        name_of(player.cls),
        outcome,
        Figure("Before the last step" if steps else "Before", expected[-2:][0], pressed),
        expected[-1],
        code=getattr(player.cls, methods[-1], None),
        call=_as_code(player.cls, expected[0], steps),
        mistake=None if outcome.was_stopped or not steps else _mistake(player, steps),
    )


def _mistake(player: _Player, steps: Script) -> str | None:
    if OTHER_GAME in steps:
        return _SHARED_STATE
    if UNDO in steps and (mistake := undo_mistake(lambda *game: player.play(*game)[0])):
        return mistake
    return press_mistake(player.press_once)


def _as_code(cls: object, start: Board, steps: Script) -> str:
    new_game, press = f"{name_of(cls)}({start.to_list()})", press_name(cls)
    special = {UNDO: "game.undo()", OTHER_GAME: f"{new_game}.{press}(0, 0)  # A second game."}
    lines = [special.get(step, f"game.{press}{step}") for step in steps]
    return "\n".join([f"game = {new_game}", *lines, "game.get_board()"])


_START = Board("100/001/000")
_SCRIPT: Script = [(0, 0), (1, 2), (2, 1), UNDO, UNDO, (0, 2), (1, 1), UNDO, UNDO, UNDO]


def _take_all(moves: list[Any]) -> list[Any]:
    taken, moves[:] = moves[:], []
    return taken


# Each takes the recorded moves, may change them, and returns the cells that its undo presses.
_MISTAKES: dict[str, Callable[[list[Any]], list[Any]]] = {
    "The history is a queue: undo takes back the oldest move. It should be a stack, where the "
    "newest move comes off first: use pop() rather than pop(0) or popleft().": (
        lambda moves: [moves.pop(0)]
    ),
    "A second undo puts the move back, so the move is still in the history. Either undo does not "
    "remove it, or undo calls press, which records it again.": lambda moves: moves[-1:],
    "Undo changes nothing. If you keep moves, it is not enough to pop one: press its cell again. "
    "If you keep earlier boards, copy every row: cells[:] and list(cells) share their rows with "
    "the board that you go on to change.": lambda moves: [],
    "Undo goes all the way back to the start. It should take back one move.": _take_all,
    "Only the last move is remembered. Keep every move, in a list.": (
        lambda moves: _take_all(moves)[-1:]
    ),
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
