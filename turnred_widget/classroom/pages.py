"""What the hand-outs share: a title, a whole HTML page, and writing it to a file."""

import os
from html import escape
from pathlib import Path
from typing import TypeAlias

from turnred_widget.errors import BoardError, brief

FilePath: TypeAlias = str | os.PathLike[str]

DEFAULT_TITLE = "Lights Out"

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{styles}</style>
</head>
<body>
{body}
</body>
</html>
"""


def checked_title(title: object) -> str:
    if not isinstance(title, str):
        raise BoardError(f"title must be text, not {brief(title)}.")
    return title


def heading(title: str) -> str:
    """A title as HTML."""
    return escape(title.strip() or DEFAULT_TITLE)


def document(title: str, styles: str, body: str) -> str:
    """A page that needs no other file. Only the title is plain text."""
    return _PAGE.format(title=heading(title), styles=styles, body=body)


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")  # A Python string can hold half a surrogate pair.


def write(path: FilePath, text: str) -> Path:
    target = Path(path).expanduser()
    target.write_bytes(encoded(text))
    return target


def figure(picture: str, caption: str) -> str:
    """An SVG above a line of plain text."""
    return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"


def in_notebook(styles: str, body: str) -> str:
    """A cell's output. Its classes stop MathJax from taking a user's dollar signs for maths."""
    return f'<div class="tex2jax_ignore mathjax_ignore"><style>{styles}</style>{body}</div>'
