"""Make many requests into few calls, without ever losing the last one."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any


class Throttle:
    """Calls `send` at most once in `seconds`, however often it is asked to.

    Jupyter drops a kernel's messages past 1,000 a second, and the last one matters most.
    Every method is called with `lock` held, and so is `send`.
    """

    def __init__(
        self, send: Callable[[], None], seconds: float, lock: AbstractContextManager[Any]
    ) -> None:
        self._send = send
        self._seconds = seconds
        self._lock = lock
        self._last = -math.inf
        self._timer: threading.Timer | None = None

    def soon(self) -> None:
        """Send now if it has been quiet, and otherwise later."""
        if time.monotonic() - self._last >= self._seconds:
            self.now()
        else:
            self.later()

    def later(self) -> None:
        if self._timer is None:
            self._timer = threading.Timer(self._seconds, self._when_due)
            self._timer.daemon = True
            try:
                self._timer.start()
            except RuntimeError:  # There are no threads, as in a kernel inside the browser.
                self.now()

    def now(self) -> None:
        self.cancel()
        self._send()
        self._last = time.monotonic()

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _when_due(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():
                self.now()
