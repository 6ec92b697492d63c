"""The games behind fixtures/version1: every kind of puzzle, in every phase that can be saved."""

from pathlib import Path

import turnred_widget as tr

VERSION_1 = Path(__file__).parent / "fixtures" / "version1"

PUZZLES = {
    "classic": tr.Puzzle.grid(5),
    "torus": tr.Puzzle.grid(3, 4, wrap=True, colors=3),
    "diagonal": tr.Puzzle.grid(2, 3, pattern="diagonal"),
    "square": tr.Puzzle.grid(3, pattern="square", colors=9),
    "knight": tr.Puzzle.grid(3, 4, pattern="knight"),
    "row-column": tr.Puzzle.grid(2, 3, pattern="row-column"),
    "offsets": tr.Puzzle.grid(2, 3, pattern=[(0, 0), (1, -1)]),
    "wired": tr.Puzzle.wired({(0, 0): [(0, 0), (0, 1)], (0, 1): [(0, 1)]}, colors=4),
    "numbered-graph": tr.Puzzle.graph([(0, 1), (1, 2), (2, 3)]),
    "labelled-graph": tr.Puzzle.graph([("é", 7), (7, (1, "b")), ((1, "b"), "7")], colors=3),
}


def sample_board(puzzle):
    """The first two cells are lit."""
    return tr.Board([1, 1] + [0] * (len(puzzle) - 2), puzzle)


def game_in_play(puzzle):
    """One move made and one taken back, on the way to all on."""
    game = tr.Game(sample_board(puzzle), goal=tr.Board.full(puzzle))
    game.press(puzzle.cells[0])
    game.press(puzzle.cells[-1])
    game.undo()
    return game
