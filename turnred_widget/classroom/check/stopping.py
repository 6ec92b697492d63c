"""A thread that can be stopped from outside, with no signals and no second process."""

import ctypes
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress

_SECONDS_TO_TIDY_UP = 0.25
_SECONDS_BETWEEN_STOPS = 0.01
_SECONDS_TO_WAIT = 2
_SECONDS_TO_SPARE_A_LOCK = 1
_MAX_STOPS_CAUGHT = 15
_MAX_OUTPUT = 2_000

# Stopped in one of these, a library such as logging would keep its lock, and hang the next user.
_LOCKING = {"acquire", "release", "_acquireLock", "_releaseLock", "__enter__", "__exit__"}
# Their code may run under such a lock. Ours does when it stands in for the output.
_LIBRARIES = sys.stdlib_module_names | {"tqdm", "turnred_widget"}

_this_thread = threading.local()


class Stop(BaseException):
    """Raised inside a worker to end it. `except Exception` lets it by, and `finally` runs.

    A bare `except:` in a loop catches every one, and no exception can end such a job. But Python
    makes each Stop in the worker's own thread, so making one too many puts that thread to sleep.
    """

    def __init__(self) -> None:
        # This calls no Python function, because a runaway recursion leaves no room for one.
        worker: Worker = _this_thread.worker
        worker.stops_raised += 1
        module = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0]
        while worker.stops_raised > _MAX_STOPS_CAUGHT and module not in _LIBRARIES:
            worker.is_asleep_for_good = True
            time.sleep(3600)


class _AllClear(BaseException):
    """Sent to ourselves after each Stop, or its recall, to lower a flag in Python 3.11.

    Sending raises a flag that all threads share, and only a delivery lowers it. While it is up,
    every call under a debugger, a profiler or a coverage tool hangs. A Stop that is still waiting
    is not lost: its thread raises the flag again when it next runs.
    """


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
    """Runs one job. Nothing traces its code, which runs at full speed."""

    def __init__(self, job: Callable[[], None]) -> None:
        super().__init__(name="turnred-check", daemon=True)
        self.output = Output()
        # Not join(): before Python 3.13, interrupting that marks a live thread as ended.
        self.finished = threading.Event()
        self.stops_raised = 0
        self.is_asleep_for_good = False
        self._job = job
        self._is_busy = False
        self._raising = threading.Lock()

    def run(self) -> None:
        _this_thread.worker = self
        try:
            try:
                self._is_busy = True
                self._job()
            finally:
                self._refuse_stops()
        except Stop:
            self._refuse_stops()  # This Stop may have cut the first attempt short.
        finally:
            self.finished.set()

    def stop(self) -> None:
        """End the job. One that is waiting for something is left behind, and ends when it wakes."""
        threading.Thread(target=self._insist, name="turnred-stop", daemon=True).start()
        self.finished.wait(_SECONDS_TO_WAIT)

    def _refuse_stops(self) -> None:
        """A Stop that is still on its way must not land in threading's own code."""
        self._is_busy = False
        with self._raising:
            self._raise(None)

    def _insist(self) -> None:
        self._interrupt()
        self.finished.wait(_SECONDS_TO_TIDY_UP)
        while not (self.finished.wait(_SECONDS_BETWEEN_STOPS) or self.is_asleep_for_good):
            self._interrupt()
        self.finished.set()

    def _interrupt(self) -> None:
        """The worker is paused while this thread runs, so a Stop lands about where we saw it."""
        deadline = time.monotonic() + _SECONDS_TO_SPARE_A_LOCK
        while self._is_locking() and time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_STOPS)
        with self._raising:
            if self._is_busy:
                self._raise(Stop)

    def _is_locking(self) -> bool:
        frame = sys._current_frames().get(self.ident or 0)
        if frame is None:
            return False
        # Anywhere in tqdm counts, since it draws under a lock with no `finally`.
        modules = (str(each.f_globals.get("__name__")) for each, _ in traceback.walk_stack(frame))
        return frame.f_code.co_name in _LOCKING or any(name.startswith("tqdm.") for name in modules)

    def _raise(self, error: type[Stop] | None) -> None:
        """Have this thread raise the error at its next loop or call. None takes that back."""
        send = ctypes.pythonapi.PyThreadState_SetAsyncExc
        with suppress(_AllClear):
            send(ctypes.c_ulong(self.ident or 0), error and ctypes.py_object(error))
            if sys.version_info < (3, 12):
                send(ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_AllClear))


def current_worker() -> Worker | None:
    return getattr(_this_thread, "worker", None)
