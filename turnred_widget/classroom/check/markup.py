"""The pieces of a report, each as plain text and as HTML in which students' text stays text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest
from typing import Any

from turnred_widget.model import Board

_RULE = "1px solid var(--jp-border-color2, #8886)"

_MAX_DRAWN = 900
_CODE = (
    "margin:2px 0 0;padding:6px 8px;max-height:16em;overflow:auto;white-space:pre-wrap;"
    "border-radius:4px;background:#8882;color:inherit;font-family:var(--jp-code-font-family,monospace)"
)


@dataclass(frozen=True, repr=False)
class Part:
    """Something to show. It displays itself in a notebook and in a terminal."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True)
class Figure:
    """A board under a title, with any presses marked."""

    title: str
    board: Board
    presses: Sequence[Any] = ()


def paragraph(text: str, lead: str = "") -> Part:
    opening = f"<b>{escape(lead)}:</b> " if lead else ""
    html = f'<div style="margin-top:8px">{opening}{escape(text)}</div>'
    return Part(f"{lead}: {text}" if lead else text, html)


def listing(title: str, code: str) -> Part:
    indented = "\n".join(f"    {line}" for line in code.splitlines())
    block = f'<pre tabindex="0" style="{_CODE}">{escape(code)}</pre>'
    return Part(
        f"{title}:\n{indented}", f'<div style="margin-top:8px">{escape(title)}:{block}</div>'
    )


def figures(row: Sequence[Figure]) -> Part:
    """Boards side by side."""
    columns = [[figure.title, *_lines(figure.board)] for figure in row]
    widths = [max(map(len, column)) for column in columns]
    lines = [
        "    ".join(["", *map(str.ljust, line, widths)]).rstrip()
        for line in zip_longest(*columns, fillvalue="")
    ]
    style = "display:flex;flex-wrap:wrap;gap:12px 28px;margin-top:8px"
    return Part("\n".join(lines), f'<div style="{style}">{"".join(map(_picture, row))}</div>')


def card(heading: str, parts: Sequence[Part], *, passed: bool) -> str:
    color, sign = ("#2e9e5b", "✓") if passed else ("#d98a00", "○")
    style = (
        f"max-width:46em;padding:10px 14px;border:{_RULE};border-left:5px solid {color};"
        "border-radius:4px;line-height:1.45"
    )
    # The two classes keep MathJax from reading a student's dollar signs as mathematics.
    return (
        f'<div class="turnred-report tex2jax_ignore mathjax_ignore" style="{style}">'
        f'<b><span aria-hidden="true">{sign} </span>{escape(heading)}</b>'
        f"{''.join(part.html for part in parts)}</div>"
    )


def _lines(board: Board) -> list[str]:
    return str(board).splitlines() if len(board.puzzle) <= _MAX_DRAWN else ["(too big to show)"]


def _picture(figure: Figure) -> str:
    board = figure.board
    drawing = board.to_svg(presses=figure.presses) if len(board.puzzle) <= _MAX_DRAWN else ""
    return (
        f'<div><div style="margin-bottom:4px">{escape(figure.title)}</div>'
        f"{drawing or _lines(board)[0]}</div>"
    )
