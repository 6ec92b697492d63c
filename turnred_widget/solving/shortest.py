"""Add to a solution the quiet pattern that makes it shortest."""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import product

import numpy as np

from turnred_widget.model import Dice
from turnred_widget.solving.lengths import Lengths
from turnred_widget.solving.span import Span, order, span_of
from turnred_widget.solving.vectors import Array, modulo

_BLOCK = 2**16  # This many lengths fit in the processor's cache.
_MAX_ROUNDS = 24
_ROUNDS_WORK = 2**28


def default_limit(colors: int) -> int:
    """Up to this many solutions, all are measured without being asked."""
    return 2**24 if colors == 2 else 10**6


def reach(colors: int) -> int:
    """Past this many solutions, measuring them all is refused."""
    return 2**36 if colors == 2 else 10**9


def length(counts: Array) -> int:
    return int(counts.sum())


def rank(counts: Array) -> tuple[int, bytes]:
    """Greater is better: fewer presses, and then more of them on earlier cells."""
    return -length(counts), counts.tobytes()


class Shortener:
    """Searches the solutions that differ by a member of `quiet`, which is in standard form."""

    def __init__(self, quiet: Span) -> None:
        self.quiet = quiet

    def shortest(self, counts: Array, progress: Callable[[int], object] = lambda _: None) -> Array:
        """The best of them all. They are measured in blocks, each reported to `progress`."""
        outer, inner = self._halves
        start = best = self.quiet.reduce(counts)
        best_score = math.inf
        for multiples in product(*map(range, outer.orders)):
            counts = outer.added_to(start, multiples)
            scores = self._lengths.of(counts)
            score = scores.min()
            # Lengths are whole numbers, so a margin of a half absorbs all rounding.
            if score < best_score + 0.5:
                ties = np.flatnonzero(scores < score + 0.5)
                winner = inner.added_to(counts, self._break_tie(counts, ties))
                best, best_score = max(best, winner, key=rank), score
            progress(len(scores))
        return best

    def short(self, counts: Array) -> Array:
        """A good one, when there are too many to measure.

        A short solution presses few cells, so it probably misses most of any random handful.
        Each round takes a handful, and searches the solutions that press those cells least.

        The handfuls are the same for every board. A solution that a round can find, less one
        press, is one that the round can find for the next board. So hints never go in circles.
        """
        found = []
        for handful, span, rest in self._rounds:
            avoiding = span.reduce(np.concatenate([counts[handful], counts]))
            found.append(rest.shortest(avoiding[len(handful) :]))
        return max(found, key=rank)

    def _break_tie(self, counts: Array, ties: Array) -> tuple[int, ...]:
        """Which multiples of the inner patterns give the best of these equally long solutions?"""
        inner = self._halves[1]
        if set(self.quiet.leads) <= {1}:  # Each multiple is then its pivot's count.
            return tuple(np.unravel_index(ties[-1], inner.orders))
        multiples = np.array(np.unravel_index(ties, inner.orders))
        for pivot in self.quiet.pivots:  # Two solutions always differ first at a pivot.
            pressed = (counts[pivot] + inner.patterns[:, pivot] @ multiples) % self.quiet.colors
            multiples = multiples[:, pressed == pressed.max()]
        return tuple(multiples[:, 0])

    @cached_property
    def _halves(self) -> tuple["Patterns", "Patterns"]:
        """The patterns that choose a block, and those that vary within it."""
        basis, colors = self.quiet.basis, self.quiet.colors
        orders = [order(pattern, colors) for pattern in basis]
        split = 0
        while math.prod(orders[split:]) > max(_BLOCK, 4 * basis.shape[1]):
            split += 1
        return Patterns(basis[:split], colors), Patterns(basis[split:], colors)

    @cached_property
    def _lengths(self) -> Lengths:
        inner = self._halves[1]
        return Lengths(inner.patterns, inner.orders, inner.colors)

    @cached_property
    def _rounds(self) -> list[tuple[list[int], Span, "Shortener"]]:
        patterns, colors = self.quiet.rows, self.quiet.colors
        count, cells = patterns.shape
        dice = Dice(0, "handfuls")
        handfuls: list[list[int]] = [[]]
        # Rows of bits are so quick to reduce that, with two colours, memory is the limit.
        work = max(count, 32) * cells * (4 if colors == 2 else max(count, 32))
        for _ in range(min(_MAX_ROUNDS, _ROUNDS_WORK // work)):
            handfuls.append([dice.below(cells) for _ in range(2 * count)])
        rounds = []
        for handful in handfuls:
            # With a copy of the handful's columns in front, the pivots fall there first.
            span = span_of(np.hstack([patterns[:, handful], patterns]), colors)
            rest = span_of(span.tail(_BLOCK).rows[:, len(handful) :], colors)
            rounds.append((handful, span, Shortener(rest.standard())))
        return rounds


class Patterns:
    """Some patterns of a basis, to be added to a solution a chosen number of times each."""

    def __init__(self, patterns: Array, colors: int) -> None:
        self.patterns = patterns
        self.colors = colors
        self.orders = [order(pattern, colors) for pattern in patterns]

    def added_to(self, counts: Array, multiples: tuple[int, ...]) -> Array:
        added = np.einsum("i,ij->j", np.array(multiples, np.uint32), self.patterns)
        return modulo(counts + added, self.colors)
