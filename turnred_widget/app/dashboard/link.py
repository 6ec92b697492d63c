"""The games that a URL asks for. A bad value is left out and reported, and the rest still count."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from turnred_widget.errors import BoardError, brief, whole_number
from turnred_widget.game import Game
from turnred_widget.game.state import MAX_SIDE_ON_SCREEN
from turnred_widget.model import Board
from turnred_widget.storage import from_code

GAMES = {"turnred": "TurnRed", "lightsout": "Lights Out"}


@dataclass(frozen=True, kw_only=True)
class Link:
    """`seed` is for both games. `size` and `board` are for the one that the link opens."""

    game: str = "turnred"
    seed: str | None = None
    size: int | None = None
    board: Board | None = None
    view_options: dict[str, Any] = field(default_factory=dict)
    problems: tuple[str, ...] = ()

    def deal(self, name: str) -> Game:
        size, board = (self.size, self.board) if name == self.game else (None, None)
        if name == "lightsout":
            if board is not None:
                return Game(board)
            return Game.lights_out(size, seed=self.seed) if size else Game.lights_out(seed=self.seed)
        shape: dict[str, Any] = {"rows": size, "cols": size} if size else {}
        game = Game.turn_red(seed=self.seed, deal=board is None, **shape)
        if board is not None:
            game.board = board
        return game


def read_link(query: str) -> Link:
    """Names that are not ours, such as those that mail and chat programs add, are ignored.

    >>> link = read_link("?game=lightsout&size=big")
    >>> link.game, link.problems
    ('lightsout', ("The link's size was ignored: it must be a whole number from 1 to 100, not 'big'.",))
    """  # noqa: E501
    values, problems = {}, []
    for name, text in dict(parse_qsl(query.removeprefix("?"))).items():
        try:
            if name in _READERS:
                values[name] = _READERS[name](text)
        except BoardError as error:
            problems.append(f"The link's {name} was ignored: {error}")
    if "board" in values:
        values.setdefault("game", "lightsout")
        if values.pop("size", None):
            problems.append("The link's size was ignored: its board has a size already.")
    view_options = {name: values.pop(name) for name in ("coordinates", "palette") if name in values}
    return Link(**values, view_options=view_options, problems=tuple(problems))


def _one_of(*choices: str) -> Callable[[str], str]:
    def choose(text: str) -> str:
        for choice in choices:
            if choice.lower() == text.strip().lower():
                return choice
        raise BoardError(f"it must be {' or '.join(choices)}, not {brief(text)}.")

    return choose


def _size(text: str) -> int:
    is_number = text.strip().isdecimal() and len(text) < 10
    return whole_number("it", int(text) if is_number else text, 1, MAX_SIDE_ON_SCREEN)


def _board(text: str) -> Board:
    board = from_code(text)
    if board.puzzle.is_grid and max(board.shape) > MAX_SIDE_ON_SCREEN:
        raise BoardError(f"the screen holds at most {MAX_SIDE_ON_SCREEN} cells a side.")
    return board


_READERS: dict[str, Callable[[str], Any]] = {
    "game": _one_of(*GAMES),
    "seed": str,
    "size": _size,
    "board": _board,
}
