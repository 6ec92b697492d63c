"""Check, play and time students' own code, which is plain Python on lists of lists."""

from turnred_widget.classroom.check.comparing import compare
from turnred_widget.classroom.check.playing import play
from turnred_widget.classroom.check.pressing import press
from turnred_widget.classroom.check.solvers import solver
from turnred_widget.classroom.check.undoing import undo

__all__ = ["compare", "play", "press", "solver", "undo"]
