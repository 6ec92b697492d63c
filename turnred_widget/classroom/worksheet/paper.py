"""Boards and their captions, set out on black-and-white pages.

Pages are made up here, because only some browsers can put a heading and a number on pages that
they break themselves. The heights are estimates: where text takes more room, as a long title
does, the style sheet shrinks the pictures.
"""

import textwrap
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from turnred_widget.classroom.pages import write_text
from turnred_widget.drawing.layout import Layout
from turnred_widget.storage.disk import FilePath
from turnred_widget.web import render

VERSION_NAMES = ascii_uppercase

_WIDEST_SMALL_BOARD = 7  # In cells.
_MOST_TEXT_ON_A_PAGE = 2_400  # In characters.
# In millimetres. The width and height are what both A4 and US Letter have below a heading.
_WIDTH, _HEIGHT = 182, 212
_CELL, _TALLEST_PICTURE, _LINE, _LETTER, _ROUND_AN_ITEM = 9.5, 95, 5, 2, 14


class Item(NamedTuple):
    pictures: list[str]  # SVG, to go side by side.
    caption: str


class Page(NamedTuple):
    text: str
    items: list[tuple[int, Item]]  # Each with its number.


class Printable:
    """Finished pages. They draw themselves in a notebook."""

    def __init__(self, title: str, body: str) -> None:
        self._title = title
        self._body = body

    def save_html(self, path: FilePath) -> Path:
        """Write one file to print from a browser, and return its path."""
        page = render("worksheet/document.html", title=self._title, body=self._body)
        return write_text(path, page)

    def _repr_html_(self) -> str:
        return self._body

    def __repr__(self) -> str:
        return f"<{self._title}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._body.startswith("<article"):  # A version 1 pickle.
            self._body = render("worksheet/old_key.html", body=self._body)


def set_out(
    title: str, intro: str, layout: Layout, versions: list[list[Item]], *, is_key: bool
) -> str:
    """The pages as HTML, with every version starting at the top of one."""
    columns = 1 + is_key + (layout.width <= _WIDEST_SMALL_BOARD)
    # Every version breaks at the same places.
    row = max(_height(item, layout, _WIDTH / columns) for each in versions for item in each)
    pages = [list(_pages(intro, items, columns, row)) for items in versions]
    named = dict(zip(VERSION_NAMES, pages, strict=False))
    return render(
        "worksheet/pages.html", title=title, is_key=is_key, columns=columns, versions=named
    )


def _pages(intro: str, items: list[Item], columns: int, row: float) -> Iterator[Page]:
    """A wiring's rules may fill pages of their own, before the first board."""
    *full_pages, text = textwrap.wrap(intro, _MOST_TEXT_ON_A_PAGE)
    yield from (Page(each, []) for each in full_pages)
    left = list(enumerate(items, start=1))
    while left:
        rows = int((_HEIGHT - _text_height(text, _WIDTH)) / row)
        count = columns * max(rows, 0 if text else 1)
        yield Page(text, left[:count])
        text, left = "", left[count:]


def _height(item: Item, layout: Layout, width: float) -> float:
    across, down = layout.width + 1, layout.height + 1  # With the coordinates.
    cell = min(_CELL, width / len(item.pictures) / across, _TALLEST_PICTURE / down)
    # Pictures may give up a fifth of their height to save a page.
    return 0.8 * cell * down + _text_height(item.caption, width) + _ROUND_AN_ITEM


def _text_height(text: str, width: float) -> float:
    return _LINE * ceil(len(text) * _LETTER / width)
