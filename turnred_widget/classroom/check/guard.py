"""Run a student's code so that the notebook outlives its mistakes. This is no sandbox.

The code runs in a worker thread while the caller watches the clock and the memory. A user's
interrupt therefore reaches the caller, where no bare `except:` of the student's can swallow it.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

from turnred_widget.classroom.check.standins import standing_in
from turnred_widget.classroom.check.stopping import Stop, Worker
from turnred_widget.classroom.check.tracebacks import last_line, where_it_is, where_it_raised
from turnred_widget.errors import BoardError, brief

try:
    import psutil
except ImportError:  # It comes with Jupyter's kernel, but a plain script may lack it.
    psutil = None  # type: ignore[assignment]

Kind = Literal["wrong", "error", "not written", "out of time", "out of memory"]

MAX_MEGABYTES = 500
_SECONDS_BETWEEN_LOOKS = 0.01
_BYTES_IN_A_BLOCK = 64  # About the size of a short list or tuple.


class WrongAnswer(Exception):
    """Raised by our own part of a job, on an answer that cannot be read or is not right."""


@dataclass(frozen=True)
class Outcome:
    """A job's value; or else the kind of failure, with a sentence on it and its place."""

    value: Any = None
    failure: Kind | None = None
    problem: str = ""
    traceback: str = ""
    output: str = ""
    error: type[BaseException] | None = None

    @property
    def was_stopped(self) -> bool:
        return self.failure in ("out of time", "out of memory")


def run(job: Callable[[], Any], seconds: float) -> Outcome:
    """Call `job`. Nothing but the user's own interrupt is raised from here."""
    outcomes: list[Outcome] = []
    worker = Worker(lambda: outcomes.append(_attempt(job)))
    with standing_in():
        try:
            overrun = _watch(worker, seconds)
        finally:
            if not worker.finished.is_set():
                worker.stop()
    output = worker.output.getvalue() + ("\n... and more" if worker.output.is_cut else "")
    return replace(overrun or outcomes[0], output=output)


def check_seconds(seconds: Any) -> None:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise BoardError(f"seconds must be a number above 0, not {brief(seconds)}.")


def _attempt(job: Callable[[], Any]) -> Outcome:
    """Only text is kept of an error: its frames may hold a whole search's memory."""
    try:
        return Outcome(job())
    except Stop:
        raise
    except WrongAnswer as error:
        return Outcome(failure="wrong", problem=str(error))
    except BaseException as error:
        kind, problem = _explain(error)
        return Outcome(None, kind, problem, where_it_raised(error), error=type(error))


def _explain(error: BaseException) -> tuple[Kind, str]:
    match error:
        case NotImplementedError():
            return "not written", "It raised NotImplementedError."
        case MemoryError():
            return "out of memory", "It ran out of memory."
        case SystemExit():
            return "error", "It called exit() or quit(). To leave a function, use return."
        case RecursionError():
            return "error", "It raised RecursionError: its calls went deeper than Python allows."
        case _:
            return "error", f"It raised {last_line(error)}"


def _watch(worker: Worker, seconds: float) -> Outcome | None:
    """Start the worker and wait. Return None if it finishes, or else the limit that it passed."""
    memory_limit = _memory_in_use() + MAX_MEGABYTES * 1_000_000
    deadline = time.monotonic() + seconds
    worker.start()
    while not worker.finished.wait(_SECONDS_BETWEEN_LOOKS):
        if _memory_in_use() > memory_limit:
            return _overrun(worker, "out of memory", f"on passing {MAX_MEGABYTES} MB")
        if time.monotonic() > deadline:
            return _overrun(worker, "out of time", f"after {seconds:g} s")
    return None


def _overrun(worker: Worker, kind: Kind, when: str) -> Outcome:
    place = where_it_is(sys._current_frames().get(worker.ident or 0))
    return Outcome(None, kind, f"It ran {kind}, and was stopped {when}.", place)


def _memory_in_use() -> int:
    if psutil is None:
        return sys.getallocatedblocks() * _BYTES_IN_A_BLOCK
    return psutil.Process().memory_info().rss
