"""A thread that can be stopped from outside, with no signals and no second process."""

import ctypes
import io
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

_SECONDS_TO_TIDY_UP = 0.25
_SECONDS_TO_GIVE_UP = 1.5
_MAX_OUTPUT = 2_000


class Stop(BaseException):
    """Raised inside a worker to end it. `except Exception` lets it by, and `finally` runs."""


class _Eject(Stop):
    """For code that catches Stop and goes on: from now on, every line raises, handlers too."""

    def __init__(self) -> None:
        _set_tripwires()  # Python makes the instance in the thread that it is raised in.


class Output(io.StringIO):
    """Keeps the start of what is printed, so that endless printing costs no memory."""

    is_cut = False

    def write(self, text: str) -> int:
        room = _MAX_OUTPUT - self.tell()
        super().write(text[:room])
        self.is_cut |= len(text) > room
        return len(text)

    def close(self) -> None:
        """Stay open: the report has yet to read it."""


class Worker(threading.Thread):
    """Runs one job. Until it is stopped nothing watches its code, which runs at full speed."""

    def __init__(self, job: Callable[[], None]) -> None:
        super().__init__(name="turnred-check", daemon=True)
        self.output = Output()
        # Not join(): before Python 3.13, interrupting that marks a live thread as ended.
        self.finished = threading.Event()
        self.is_busy = False
        self.is_stopped = False
        self._job = job
        self._raising = threading.Lock()

    def run(self) -> None:
        try:
            try:
                self.is_busy = True
                if not self.is_stopped:
                    self._job()
            finally:
                self.is_busy = False
                with self._raising:  # A Stop still on its way must not land in threading's code.
                    self._raise(None)
        except Stop:
            pass
        finally:
            self.finished.set()

    def stop(self) -> None:
        """End the job. One that is asleep is left behind, and ends when it wakes."""
        self.is_stopped = True
        start = time.monotonic()
        self._interrupt(Stop)
        self.finished.wait(_SECONDS_TO_TIDY_UP)
        while self.is_busy and time.monotonic() - start < _SECONDS_TO_GIVE_UP:
            self._interrupt(_Eject)
            self.finished.wait(0.005)

    def _interrupt(self, error: type[Stop]) -> None:
        with self._raising:
            if self.is_busy:
                self._raise(error)

    def _raise(self, error: type[Stop] | None) -> None:
        """Have this thread raise the error at its next loop or call. None takes that back."""
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.ident or 0), error and ctypes.py_object(error)
        )


def current_worker() -> Worker | None:
    thread = threading.current_thread()
    return thread if isinstance(thread, Worker) else None


class _Tripwire:
    """A trace function that raises. Python then drops it, so it sets another as it goes."""

    @staticmethod  # With a `self`, the traceback would keep it alive.
    def __call__(*_: object) -> NoReturn:
        raise Stop

    def __del__(self) -> None:
        _set_tripwires()


def _set_tripwires() -> None:
    worker = current_worker()
    if worker is None or not (worker.is_stopped and worker.is_busy):
        return
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code is not Worker.run.__code__:
        if frame.f_trace is None and frame.f_globals is not globals():
            frame.f_trace = _Tripwire()
        frame = frame.f_back
    sys.settrace(lambda *_: None)  # A frame's own trace function runs only while this is set.
