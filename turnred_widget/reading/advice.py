"""Advice that works. A refusal lists arguments that might settle it, and each is tried first."""

import json
from collections.abc import Callable, Iterable, Iterator

from turnred_widget.errors import Advice, BoardError, refusal
from turnred_widget.reading.table import Hints, Rows

Reader = Callable[[Hints], list[Rows]]


def with_advice(read: Reader, hints: Hints, *, may_be_several: bool) -> list[Rows]:
    """Read the boards, or refuse them with the ways out that lead to one."""
    try:
        return read(hints)
    except BoardError as error:
        cause, tries = error.cause, [{"several": True}] * may_be_several + list(error.advice)
        note = str(error).removeprefix(cause)
    ways = list(_ways_out(read, hints, tries, {}))
    if ways and all("several" in way for way in ways):
        cause = "there are several boards here."
    words = f" Use {' or '.join(map(_in_python, ways))}." if ways else ""
    raise refusal(cause, note + words, advice=ways)


def _ways_out(read: Reader, hints: Hints, tries: Iterable[Advice], had: Advice) -> Iterator[Advice]:
    """Those of the tries that lead to a board, each with whatever else it turns out to need."""
    for advice in tries:
        if advice.keys() & had.keys() or (hints.shape and "shape" in advice):
            continue
        way = had | advice
        try:
            boards = read(hints._replace(**way))
        except BoardError as error:
            yield from _ways_out(read, hints, error.advice, way)
            continue
        if "colors" in way and "shape" not in way:  # It takes a puzzle, which also has a shape.
            shape = {"shape": hints.shape or (len(boards[0]), len(boards[0][0]))}
            yield from _ways_out(read, hints._replace(shape=None), [shape], way)
        elif len(boards) > 1 or "several" not in way:
            yield way


def _in_python(advice: Advice) -> str:
    shape, words = advice.get("shape", ()), []
    if "colors" in advice:
        colors = f"colors={advice['colors']}"
        grid = f"puzzle=tr.Puzzle.grid({shape[0]}, {shape[-1]}, {colors})"
        words.append(grid if len(shape) == 2 else f"a puzzle with {colors}")
    elif shape:
        words.append(f"shape={shape}")
    if "on" in advice:
        words.append(f"on={json.dumps(advice['on'], ensure_ascii=False)}")
    if "several" in advice:
        return f"tr.load_boards({', '.join(['path', *words])})"
    return ", ".join(words)
