"""Share codes: a puzzle and a position, in a few characters. docs/formats.md has the layout."""

import json
from dataclasses import asdict
from typing import Any

from turnred_widget.errors import BoardError, prefixed
from turnred_widget.limits import check_cells, check_links
from turnred_widget.model import Board, GridWiring, Puzzle, TableWiring, as_board, from_values
from turnred_widget.model.geometry import Cube, Hexagon, Holed, Nodes
from turnred_widget.reading.json_text import parse_json
from turnred_widget.storage.envelope import seal, unseal
from turnred_widget.storage.packing import Unpacker, pack_cells, pack_numbers
from turnred_widget.storage.tables import placed, wired_graph, wired_grid

KIND = "B"
VERSION = 2

# A code holds a place in this list, so the order can never change.
_FORMS = ("plus", "diagonal", "square", "knight", "row-column", "offsets", "wired", "graph")
_HEXAGON, _CUBE, _HOLED, _PLACED = range(4)  # The first number of version 2.
_WRAP, _SQUARE = 0x08, 0x80


def to_code(board: Any) -> str:
    """A short code for a board and its puzzle, which `from_code` reads.

    >>> to_code(Board("011/100/100"))
    'B1G01Q400D3P6'
    """
    board = as_board(board)
    puzzle = board.puzzle
    version, pack = (1, _pack_puzzle) if puzzle.given_geometry is None else (2, _pack_shaped)
    return seal(KIND, version, pack(puzzle) + pack_cells(board.values, puzzle.colors))


def read_share_code(code: str) -> Board:
    """The board that `to_code` wrote."""
    version, packed = unseal(KIND, VERSION, code)
    data = Unpacker(packed)
    with prefixed("the code is damaged"):
        puzzle = _unpack_puzzle(data) if version == 1 else _unpack_shaped(data)
        values = data.cells(len(puzzle), puzzle.colors)
        if data.remaining:
            raise BoardError("it goes on after the last cell.")
    return from_values(puzzle, values)


def _pack_shaped(puzzle: Puzzle) -> bytes:
    match puzzle.geometry, puzzle.wiring:
        case Hexagon(side), _:
            return pack_numbers(_HEXAGON, puzzle.colors, side)
        case Cube(side), _:
            return pack_numbers(_CUBE, puzzle.colors, side)
        case Holed(grid), wiring:
            whole = Puzzle(grid, puzzle.colors)
            is_hole = bytes(wiring.find(cell) is None for cell in whole.cells)
            return pack_numbers(_HOLED) + _pack_puzzle(whole) + pack_cells(is_hole, 2)
    assert isinstance(puzzle.geometry, Nodes)
    return pack_numbers(_PLACED) + _pack_puzzle(puzzle) + _pack_json(puzzle.geometry.points)


def _unpack_shaped(data: Unpacker) -> Puzzle:
    kind = data.number()
    if kind in (_HEXAGON, _CUBE):
        colors, side = data.number(), data.number()
        return (Puzzle.hexagon if kind == _HEXAGON else Puzzle.cube)(side, colors=colors)
    puzzle = _unpack_puzzle(data)
    if kind == _PLACED:
        return placed(puzzle, _unpack_json(data))
    if kind != _HOLED or not isinstance(puzzle.wiring, GridWiring):
        raise BoardError("its puzzle is of no known kind.")
    holes = (
        divmod(i, puzzle.wiring.cols) for i, bit in enumerate(data.cells(len(puzzle), 2)) if bit
    )
    return Puzzle.grid(**asdict(puzzle.wiring), colors=puzzle.colors, holes=holes)


def _pack_puzzle(puzzle: Puzzle) -> bytes:
    wiring, flags, sides = puzzle.wiring, puzzle.colors - 2, puzzle.shape
    if puzzle.is_grid and sides[0] == sides[1]:
        flags, sides = flags | _SQUARE, sides[:1]
    if isinstance(wiring, GridWiring):
        flags |= _WRAP * wiring.wrap
        named = isinstance(wiring.pattern, str)
        form, details = (wiring.pattern, b"") if named else ("offsets", _pack_json(wiring.pattern))
    elif puzzle.is_grid:
        form, details = "wired", _pack_effects(wiring)
    else:
        is_numbered = wiring.labels == tuple(range(len(puzzle)))
        labels = pack_numbers(0) if is_numbered else _pack_json(wiring.labels)
        form, details = "graph", _pack_effects(wiring) + labels
    return bytes([flags | _FORMS.index(form) << 4]) + pack_numbers(*sides) + details


def _unpack_puzzle(data: Unpacker) -> Puzzle:
    (flags,) = data.take(1)
    form, colors = _FORMS[flags >> 4 & 7], (flags & 7) + 2
    if form == "graph":
        effects = _unpack_effects(data, data.number())
        return wired_graph(_unpack_json(data) or range(len(effects)), effects, colors)
    rows = data.number()
    cols = rows if flags & _SQUARE else data.number()
    if form == "wired":
        return wired_grid(rows, cols, _unpack_effects(data, rows * cols), colors)
    pattern = _unpack_json(data) if form == "offsets" else form
    return Puzzle.grid(rows, cols, wrap=bool(flags & _WRAP), pattern=pattern, colors=colors)


def _pack_effects(wiring: TableWiring) -> bytes:
    check_cells(len(wiring.effects))
    check_links(sum(map(len, wiring.effects)))
    return b"".join(pack_numbers(len(effect), *effect) for effect in wiring.effects)


def _unpack_effects(data: Unpacker, count: int) -> list[list[int]]:
    check_cells(count)
    effects, links = [], 0
    for _ in range(count):
        length = data.number()
        links += length
        check_links(links)
        effects.append([data.number() for _ in range(length)])
    return effects


def _pack_json(items: object) -> bytes:
    text = json.dumps(items, separators=(",", ":"), ensure_ascii=False)
    data = text.encode("utf-8", "surrogatepass")
    return pack_numbers(len(data)) + data


def _unpack_json(data: Unpacker) -> list[Any]:
    try:
        items = parse_json(data.take(data.number()).decode("utf-8", "surrogatepass") or "[]")
    except UnicodeDecodeError:
        items = None
    if not isinstance(items, list):
        raise BoardError("its labels, offsets or positions are not a list.")
    return items
