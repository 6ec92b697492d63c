"""The errors that this package raises on purpose, and the checks and words that they share."""

import operator
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

Advice = dict[str, Any]  # One way out of an error: arguments to add, such as {"shape": (3, 3)}.


class TurnRedError(Exception):
    """The base of every error in this package."""


class BoardError(TurnRedError, ValueError):
    """Input that is damaged, ambiguous, too new or too big."""

    advice: tuple[Advice, ...] = ()
    _in_python = ""

    @property
    def cause(self) -> str:
        """The message for a player or a command line, without any way out that needs Python."""
        return str(self).removesuffix(self._in_python)


class IllegalMoveError(TurnRedError):
    """A call that the rules forbid. The same click in a view is ignored."""


class NoSuchCellError(BoardError, IllegalMoveError, IndexError):
    """A cell that is not on the board: bad input, an illegal move and a bad index alike."""


class UnsolvableError(TurnRedError):
    """No presses lead from the board to the goal.

    `proof` is a Board of weights: no press changes the weighted sum of a board's cells,
    and this board's sum is not the goal's.
    """

    def __init__(self, message: str, proof: Any) -> None:
        super().__init__(message)
        self.proof = proof

    def __reduce__(self) -> tuple[type, tuple[str, Any]]:
        return type(self), (str(self), self.proof)


def brief(value: object) -> str:
    """Quote a user's value in a message, however long or deeply nested it is."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "press"), counted(2, "press")
    ('1 press', '2 presses')
    """
    many = noun + ("es" if noun.endswith("s") else "s")
    if count >= 10**12:
        return f"at least 10^{len(str(count)) - 1} {many}"
    return f"{count:,} {noun if count == 1 else many}"


def sentence(error: Exception) -> str:
    """An error's message, to stand alone on a screen."""
    text = error.cause if isinstance(error, BoardError) else str(error)
    return text[:1].upper() + text[1:]


def refusal(cause: str, in_python: str = "", advice: Iterable[Advice] = ()) -> BoardError:
    """An error whose message ends in a way out that only a program can take."""
    ending = f" {in_python.strip()}".rstrip()
    error = BoardError(cause + ending)
    error._in_python, error.advice = ending, tuple(advice)
    return error


@contextmanager
def prefixed(place: str) -> Iterator[None]:
    """Say where any BoardError arose, such as "board 2", before its message."""
    try:
        yield
    except BoardError as error:
        raise refusal(f"{place}: {error.cause}", error._in_python, error.advice) from None


def boolean(name: str, value: Any) -> bool:
    """Return `value` as a bool, or say what `name` has to be."""
    if value not in (True, False):
        raise BoardError(f"{name} must be True or False, not {brief(value)}.")
    return bool(value)


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """Return `value` as an int, or say what `name` has to be.

    >>> whole_number("rows", 0, 1, 1000)
    Traceback (most recent call last):
    turnred_widget.errors.BoardError: rows must be a whole number from 1 to 1,000, not 0.
    """
    if not is_integer(value) or not low <= value <= high:
        raise BoardError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {brief(value)}."
        )
    return operator.index(value)


def is_integer(value: Any) -> bool:
    """Is this an integer, Python's or NumPy's, and not a boolean?"""
    try:
        operator.index(value)
    except TypeError:
        return False
    return not isinstance(value, bool)
