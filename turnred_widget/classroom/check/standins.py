"""Keep a student's print, display, input and exit away from the notebook and its kernel.

Each stand-in acts only in a worker's thread, so a cell that runs meanwhile notices nothing.
"""

import builtins
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from turnred_widget.classroom.check.stopping import Worker, current_worker

_lock = threading.Lock()
_originals = ExitStack()
_users = 0


class _StandIn:
    """In a worker's thread, what `substitute` gives; in any other, the original."""

    def __init__(self, original: Any, substitute: Callable[[Worker], Any]) -> None:
        self._original, self._substitute = original, substitute

    def _choose(self) -> Any:
        worker = current_worker()
        return self._original if worker is None else self._substitute(worker)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._choose(), name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._choose()(*args, **kwargs)

    def __iter__(self) -> Any:
        return iter(self._choose())


class _NoKeyboard:
    def read(self, *_: object) -> NoReturn:
        raise EOFError("nobody can type an answer here. Use the arguments instead of input().")

    readline = readlines = __iter__ = read

    def close(self) -> None:
        """Outside IPython, exit() closes standard input before it raises SystemExit."""


def ipython() -> Any:
    """The running IPython shell, or None. Importing IPython to ask would be slow."""
    module = sys.modules.get("IPython")
    return module.get_ipython() if hasattr(module, "get_ipython") and module else None


@contextmanager
def standing_in() -> Iterator[None]:
    """A click and a cell can both be here at once. The last to leave restores the originals."""
    global _users
    try:
        with _lock:
            _users += 1
            if _users == 1:
                _replace_all()
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _originals.close()


def _replace_all() -> None:
    _replace(sys, "stdout", lambda worker: worker.output)
    _replace(sys, "stderr", lambda worker: worker.output)
    _replace(sys, "stdin", lambda _: _NoKeyboard())
    _replace(builtins, "input", lambda _: _NoKeyboard().read)
    if shell := ipython():
        # IPython's exit() and quit() raise nothing: they ask the kernel to shut down.
        _replace(shell, "ask_exit", lambda _: sys.exit)
        _replace(shell.display_pub, "publish", lambda _: _print_instead)


def _replace(owner: object, name: str, substitute: Callable[[Worker], Any]) -> None:
    original = getattr(owner, name, None)
    if original is None:
        return
    stand_in = _StandIn(original, substitute)

    @_originals.callback
    def restore() -> None:
        if getattr(owner, name) is stand_in:  # A cell that began meanwhile sets its own input().
            setattr(owner, name, original)

    setattr(owner, name, stand_in)


def _print_instead(data: dict[str, Any], *_: object, **__: object) -> None:
    print(data.get("text/plain", ""))
