"""The puzzle's values: immutable, hashable, picklable, and equal when their contents are."""

from turnred_widget.model.board import Board
from turnred_widget.model.cells import Cell
from turnred_widget.model.dice import Dice, Seed
from turnred_widget.model.history import History
from turnred_widget.model.puzzle import Puzzle
from turnred_widget.model.scramble import Scramble
from turnred_widget.model.trail import Trail

__all__ = ["Board", "Cell", "Dice", "History", "Puzzle", "Scramble", "Seed", "Trail"]
