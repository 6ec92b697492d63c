"""Check a student's class with undo.

Presses commute, so a queue gets back to the start just as a stack does. Only comparing the board
after every step tells them apart.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from turnred_widget.classroom.check import guard
from turnred_widget.classroom.check.answers import check_callable, name_of, read_board
from turnred_widget.classroom.check.markup import Figure
from turnred_widget.classroom.check.press_mistakes import press_mistake
from turnred_widget.classroom.check.pressing import differences
from turnred_widget.classroom.check.report import Report, counterexample
from turnred_widget.classroom.check.scripts import OTHER_GAME, UNDO, Script, boards_after, games
from turnred_widget.classroom.check.undo_mistakes import undo_mistake
from turnred_widget.model import Board

_SHARED_STATE = (
    "It is right until a second game starts, so the games share something. Make the board and the "
    "history in __init__, not in the class's body, a default argument or a global variable."
)


def undo(cls: Callable[..., Any], *, seconds: float = 2) -> Report:
    """Check `cls(cells)`, with its `press(row, col)`, `undo()` and `get_board()`.

    `perform_move` may stand for `press`. Each short game may take `seconds`.
    """
    check_callable(cls, "check.undo(MyGame)")
    guard.check_seconds(seconds)
    player, cases = _Player(cls, seconds), list(games())
    for board, script in cases:
        seen, outcome = player.play(board, script)
        expected = boards_after(board, script)
        if seen != expected:
            return _failure(player, script, expected, seen, outcome)
    steps = sum(len(script) for _, script in cases)
    return Report(name_of(cls), f"was right after each of {steps} steps in {len(cases)} games")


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
        yield _board_of(game, board)
        for step in script:
            if step == OTHER_GAME:
                _call(self.cls(board.to_list()), _press_name(game), 0, 0)
            elif step == UNDO:
                _call(game, "undo")
            else:
                _call(game, _press_name(game), *step)
            yield _board_of(game, board)


def _press_name(game: object) -> str:
    has_only_the_other = hasattr(game, "perform_move") and not hasattr(game, "press")
    return "perform_move" if has_only_the_other else "press"


def _call(game: object, method: str, *arguments: int) -> Any:
    if not callable(getattr(game, method, None)):
        raise guard.WrongAnswer(
            f"It has no {method} method. It needs press(row, col), undo() and get_board()."
        )
    return getattr(game, method)(*arguments)


def _board_of(game: object, start: Board) -> Board:
    return read_board(_call(game, "get_board"), start.puzzle, "get_board() returned")


def _failure(
    player: _Player,
    script: Script,
    expected: list[Board],
    seen: list[Board],
    outcome: guard.Outcome,
) -> Report:
    done = next(i for i, board in enumerate(expected) if seen[i : i + 1] != [board])
    steps, actual = script[:done], seen[done] if done < len(seen) else None
    if actual is not None:
        outcome = guard.Outcome(output=outcome.output)  # Any error came later than this.
    before = expected[max(done - 1, 0)]
    pressed = [step for step in steps[-1:] if step not in (UNDO, OTHER_GAME)]
    figures = [Figure("Before the last step" if steps else "Before", before, pressed)]
    figures.append(Figure("Expected", expected[done]))
    if actual is not None:
        figures.append(Figure("Yours", actual))
    methods = ["get_board", *("undo" if s == UNDO else _press_name(player.cls) for s in steps)]
    case = counterexample(
        outcome,
        getattr(player.cls, methods[-1], None),
        "" if actual is None else differences(expected[done], actual),
        call=_as_code(player.cls, expected[0], steps),
        before=before,
        expected=expected[done],
        actual=actual,
        mistake=None if outcome.was_stopped or not steps else _mistake(player, steps),
    )
    return Report(name_of(player.cls), "", case, figures)


def _mistake(player: _Player, steps: Script) -> str | None:
    if OTHER_GAME in steps:
        return _SHARED_STATE
    if UNDO in steps and (mistake := undo_mistake(lambda *game: player.play(*game)[0])):
        return mistake
    return press_mistake(player.press_once)


def _as_code(cls: object, start: Board, steps: Script) -> str:
    new_game, press = f"{name_of(cls)}({start.to_list()})", _press_name(cls)
    special = {UNDO: "game.undo()", OTHER_GAME: f"{new_game}.{press}(0, 0)  # A second game."}
    lines = [special.get(step, f"game.{press}{step}") for step in steps]
    return "\n".join([f"game = {new_game}", *lines, "game.get_board()"])
