"""Save games to files, and load games and boards from them."""

import errno
import os
import secrets
import shutil
from pathlib import Path
from typing import Any, BinaryIO

from turnred_widget.errors import BoardError, brief
from turnred_widget.game import Game
from turnred_widget.game.game import resume
from turnred_widget.model import Board, Puzzle
from turnred_widget.notation.decoding import decode
from turnred_widget.notation.limits import MAX_BYTES, check_length
from turnred_widget.storage.recognising import read_game
from turnred_widget.storage.saved_game import dumps, loads, settled


def save(game: Any, path: str | os.PathLike[str]) -> None:
    """Write a game, a view's game or a board as JSON. A failure leaves the old file whole."""
    state = settled(_as_game(game).state)
    text = dumps(resume(state))
    data = text.encode("utf-8")
    try:
        check_length(data, "the file")
        if loads(text).state != state:
            raise BoardError("it would come back as another game.")
    except BoardError as error:
        raise BoardError(
            f"nothing was saved, because the game could not be loaded again ({error}) "
            "Saving just game.board keeps the position."
        ) from None
    _write(_expanded(path), data)


def load(
    path: str | os.PathLike[str],
    *,
    puzzle: Puzzle | None = None,
    shape: tuple[int, int] | None = None,
    on: str | None = None,
) -> Game:
    """Open a saved game, or start one from a file that holds a board, a code or a Flip ID."""
    try:
        with _expanded(path).open("rb") as file:
            return read_game(read_text(file), puzzle, shape=shape, on=on)
    except BoardError as error:
        raise BoardError(f"{path}: {error}") from None


def read_text(file: BinaryIO) -> str:
    """Read no more than it takes to know that a file is too large."""
    return decode(file.read(MAX_BYTES + 1))


def _expanded(path: str | os.PathLike[str]) -> Path:
    # Path.expanduser fails on a name that merely starts with a tilde, such as "~draft.csv".
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _as_game(thing: Any) -> Game:
    game = Game(thing) if isinstance(thing, Board) else getattr(thing, "game", thing)
    if not isinstance(game, Game):
        raise TypeError(f"save takes a Game, a view or a Board, then a path; not {brief(thing)}.")
    return game


def _write(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # Renaming would destroy a device or a pipe.
        path.write_bytes(data)
        return
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:  # Name the user's file, not the temporary one.
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(target: Path, data: bytes) -> None:
    """Write a new file beside the old one and rename it, which happens wholly or not at all."""
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = target.with_name(f".turnred-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
