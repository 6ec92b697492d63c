"""Time solvers against each other as the board grows."""

import math
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from turnred_widget.classroom.check import guard
from turnred_widget.classroom.check.answers import (
    check_callable,
    is_empty,
    name_of,
    read_presses,
    size_of,
)
from turnred_widget.classroom.check.charts import duration, timing_chart
from turnred_widget.classroom.check.solvers import replay_fault
from turnred_widget.errors import BoardError, brief
from turnred_widget.model import Board, Dice, Puzzle
from turnred_widget.model.scramble import deal

Solver = Callable[..., Any]
Result = float | str  # Seconds, or why there is no time to give.

_BOARDS_PER_SIZE = 3
_HOPELESS = ("out of time", "out of memory", "not written")
_SHORTEST_TIME = 1e-7  # A clock's tick. A time of 0 would have no place on the chart.


@dataclass(frozen=True, repr=False)
class Comparison:
    """`results[name][rows, cols]` is a time in seconds, or else text such as "out of time"."""

    results: dict[str, dict[tuple[int, ...], Result]]
    _notes: list[str]

    def _table(self) -> list[list[str]]:
        columns = list(self.results.values())
        rows = [
            ["×".join(map(str, shape)), *(_shown(column[shape]) for column in columns)]
            for shape in columns[0]
        ]
        return [["Board", *self.results], *rows]

    def __repr__(self) -> str:
        table = self._table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join(
            [*("   ".join(map(str.rjust, row, widths)) for row in table), *self._notes]
        )

    def _repr_html_(self) -> str:
        head, *body = self._table()
        rows = "".join(_row("td", row) for row in body)
        table = f'<table style="margin:0"><thead>{_row("th", head)}</thead>{rows}</table>'
        series = {
            name: {math.prod(shape): t for shape, t in column.items() if isinstance(t, float)}
            for name, column in self.results.items()
        }
        shapes = next(iter(self.results.values()))
        sizes = {math.prod(shape): row[0] for shape, row in zip(shapes, body, strict=True)}
        timed = {name: line for name, line in series.items() if line}
        chart = timing_chart(timed, sizes) if timed else ""
        notes = "".join(f"<div>{escape(note)}</div>" for note in self._notes)
        return (
            '<div class="turnred-comparison tex2jax_ignore mathjax_ignore" '
            f'style="display:grid;gap:10px;justify-items:start">{table}{chart}{notes}</div>'
        )


def compare(
    solvers: Mapping[str, Solver] | Iterable[Solver] | Solver,
    *,
    sizes: Iterable[int | tuple[int, int]] = (2, 3, 4, 5, 7, 10, 15, 20),
    seconds: float = 2,
) -> Comparison:
    """Time each solver on the same solvable boards, and check its answers.

    `solvers` is a list of functions, or a dict that names them. One that takes more than
    `seconds` for a board is stopped, and is not tried on larger ones.
    """
    named = _named(solvers)
    guard.check_seconds(seconds)
    boards = [_boards(puzzle) for puzzle in _puzzles(sizes)]
    results: dict[str, dict[tuple[int, ...], Result]] = {}
    notes: dict[str, str] = {}
    for name, function in named.items():
        results[name] = {size[0].shape: "not tried" for size in boards}
        for board, outcome in _race(function, boards, seconds):
            results[name][board.shape] = outcome.failure or outcome.value
            if outcome.failure in ("wrong", "error"):
                notes.setdefault(name, f"{name}, on a {size_of(board)} board: {outcome.problem}")
    return Comparison(results, list(notes.values()))


def _race(
    function: Solver, boards: list[list[Board]], seconds: float
) -> Iterator[tuple[Board, guard.Outcome]]:
    for size in boards:
        outcome = _median_time(function, size, seconds)
        yield size[0], outcome
        if outcome.failure in _HOPELESS:
            return


def _median_time(function: Solver, boards: list[Board], seconds: float) -> guard.Outcome:
    """No board is solved twice, since a solver that remembers its answers would look instant."""
    if is_empty(function):
        return guard.Outcome(failure="not written")
    times = []
    for board in boards:
        outcome = guard.run(partial(_timed, function, board, board.to_list()), seconds)
        if outcome.failure:
            return outcome
        elapsed, answer = outcome.value
        if fault := replay_fault(board, answer):
            return guard.Outcome(failure="wrong", problem=fault)
        times.append(max(elapsed, _SHORTEST_TIME))
        if sum(times) > seconds:
            break
    return guard.Outcome(statistics.median(times))


def _timed(function: Solver, board: Board, cells: list[Any]) -> tuple[float, Any]:
    """The clock runs inside the guard, round the student's code alone."""
    start = time.perf_counter()
    answer = function(cells)
    elapsed = time.perf_counter() - start
    presses = read_presses(answer, board)
    if isinstance(answer, Iterator):  # A generator does its work as it is read.
        elapsed = time.perf_counter() - start
    return elapsed, presses


def _named(solvers: Any) -> dict[str, Solver]:
    if isinstance(solvers, Mapping):
        pairs = [(str(name), function) for name, function in solvers.items()]
    else:
        functions = solvers if isinstance(solvers, Iterable) else [solvers]
        pairs = [(name_of(function), function) for function in functions]
    if not pairs:
        raise BoardError("there are no solvers to compare. Give a list of functions.")
    named: dict[str, Solver] = {}
    for number, (name, function) in enumerate(pairs, start=1):
        check_callable(function, "check.compare([search, chase])")
        named[f"{name} ({number})" if name in named else name] = function
    return named


def _puzzles(sizes: Any) -> list[Puzzle]:
    listed = list(sizes) if isinstance(sizes, Iterable) else []
    shapes = [size if isinstance(size, tuple | list) else (size, size) for size in listed]
    if not shapes or any(len(shape) != 2 for shape in shapes):
        raise BoardError(f"sizes must be a list such as [3, 4, (4, 5)], not {brief(sizes)}.")
    return sorted(dict.fromkeys(Puzzle.grid(*shape) for shape in shapes), key=len)


def _boards(puzzle: Puzzle) -> list[Board]:
    deals = (deal(Board.blank(puzzle), Dice(seed, "compare")) for seed in range(_BOARDS_PER_SIZE))
    return list(dict.fromkeys(scramble.boards[-1] for scramble in deals))


def _shown(result: Result) -> str:
    return result if isinstance(result, str) else duration(result)


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
