"""Say where a student's code was, leaving out our frames and those of libraries."""

import linecache
import site
import sysconfig
import traceback
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from types import CodeType, FrameType

from turnred_widget.classroom.check.standins import ipython

_PACKAGE = str(Path(__file__).parents[2])
_FOLDERS = [_PACKAGE, sysconfig.get_path("stdlib"), site.getusersitepackages()]
_LIBRARIES = ("<frozen ", *(str(Path(f) / "_")[:-1] for f in _FOLDERS + site.getsitepackages()))
_MAX_PLACES = 8
_MAX_LINE = 300


def where_it_raised(error: BaseException) -> str:
    return _listing(traceback.walk_tb(error.__traceback__))


def where_it_is(frame: FrameType | None) -> str:
    return _listing(reversed(list(traceback.walk_stack(frame)))) if frame else ""


def last_line(error: BaseException) -> str:
    """Such as "IndexError: list index out of range"."""
    return _clipped("".join(traceback.format_exception_only(error)).strip())


def _listing(frames: Iterable[tuple[FrameType, int]]) -> str:
    """Outermost call first, with a recursion's repeats counted rather than listed."""
    places = (
        (frame.f_code, line or frame.f_code.co_firstlineno)
        for frame, line in frames
        if not frame.f_code.co_filename.startswith(_LIBRARIES)
    )
    runs = [(*place, sum(1 for _ in repeats)) for place, repeats in groupby(places)]
    if len(runs) <= _MAX_PLACES:
        return "\n".join(_entry(*run) for run in runs)
    first, skipped, last = runs[:2], runs[2:-4], runs[-4:]
    gap = f"... {sum(count for *_, count in skipped):,} more calls ..."
    return "\n".join([*(_entry(*run) for run in first), gap, *(_entry(*run) for run in last)])


def _entry(code: CodeType, line: int, count: int) -> str:
    times = f" ({count:,} times)" if count > 1 else ""
    heading = f"{_file_name(code.co_filename)}, line {line}, in {code.co_name}{times}"
    source = linecache.getline(code.co_filename, line).strip()
    return f"{heading}\n    {_clipped(source)}" if source else heading


def _file_name(path: str) -> str:
    """A cell's code has a temporary file's name; IPython knows it as "Cell In[3]"."""
    shell = ipython()
    cell = shell.compile.format_code_name(path) if shell else None
    return " ".join(cell) if cell else Path(path).name


def _clipped(text: str) -> str:
    return text if len(text) <= _MAX_LINE else f"{text[:_MAX_LINE]}..."
