"""Tell what kind of text this is, and hand it to the reader of that kind."""

import re
from contextlib import suppress
from urllib.parse import unquote

from turnred_widget.errors import BoardError, brief
from turnred_widget.game import Game
from turnred_widget.model import Board, Puzzle
from turnred_widget.notation.limits import check_length
from turnred_widget.storage.codes import KIND, read_share_code
from turnred_widget.storage.flip import FLIP_START, read_flip_id
from turnred_widget.storage.saved_game import is_saved_game, loads

# No cell is written as one of these letters, so no board starts like this.
_CODE = re.compile(r"[a-hj-np-wyz][0-9OIL]\w*", re.IGNORECASE)
_CODE_IN_LINK = re.compile(r"[?&]board=([^&#]*)|\.html#(.*)")
_WRAPPING = " \t\r\n\"'`<>,;\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}"


def from_code(code: str) -> Board:
    """The board in a share code, a link that holds one, or a game ID from Flip.

    >>> from_code("3x3:d074191345d1644c17058,b18")
    Board('101/100/011')
    """
    if not isinstance(code, str):
        raise TypeError(f"a code is text, not {brief(code)}.")
    check_length(code, "the code")
    code = _out_of_link(re.sub(r"\s+", "", code).strip(_WRAPPING))
    if FLIP_START.match(code):
        return read_flip_id(code)
    if not code.upper().startswith(KIND) and not _CODE.fullmatch(code):
        raise BoardError(
            f"{brief(code)} is not a share code, which starts with {KIND}, or a Flip game ID. "
            "For rows of cells, use Board(text)."
        )
    return read_share_code(code)


def read_game(
    text: str,
    puzzle: Puzzle | None = None,
    *,
    shape: tuple[int, int] | None = None,
    on: str | None = None,
) -> Game:
    """The game in a save file's text, or a new game on the board in any other text."""
    check_length(text)
    if is_saved_game(text):
        game = loads(text)
    elif is_code(text):
        game = Game(from_code(text))
    else:
        return Game(Board(text, puzzle, shape=shape, on=on))
    found = game.board.puzzle
    if puzzle not in (None, found) or shape not in (None, found.shape, list(found.shape)):
        raise BoardError(
            f"this holds its own puzzle, {found!r}, which is not the one asked for. "
            "Leave out puzzle= and shape=."
        )
    return game


def read_board(
    text: str,
    puzzle: Puzzle | None = None,
    *,
    shape: tuple[int, int] | None = None,
    on: str | None = None,
) -> Board:
    """The board in whatever was pasted. Plain cells go on `puzzle` if they fit it."""
    if puzzle is None or is_saved_game(text) or is_code(text):
        return read_game(text, shape=shape, on=on).board
    # The text speaks first, lest the puzzle's shape make a real row pass for column numbers.
    try:
        board = Board(text, shape=shape, on=on)
    except BoardError:
        with suppress(BoardError):
            return Board(text, puzzle, shape=shape, on=on)
        raise
    with suppress(BoardError):
        return Board(board.to_text(), puzzle, shape=shape)
    return board


def is_code(text: str) -> bool:
    """Is this meant as a share code, a link or a Flip ID, even if it is mistyped?"""
    words = text.strip(_WRAPPING).split(maxsplit=1)
    if len(words) != 1:
        return False
    (word,) = words
    is_share_code = word[0] in (KIND, KIND.lower()) and word[1:2].isdigit()
    return is_share_code or bool(FLIP_START.match(word) or _CODE_IN_LINK.search(word))


def _out_of_link(text: str) -> str:
    link = _CODE_IN_LINK.search(text)
    return unquote(link[1] or link[2] or "").strip() if link else text
