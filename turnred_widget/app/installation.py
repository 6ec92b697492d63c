"""What this installation holds: its notebooks, and perhaps its extras."""

import os
import shlex
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from turnred_widget.errors import TurnRedError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the notebooks inside the package, and a checkout beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
DASHBOARD_NOTEBOOK = NOTEBOOKS / "dashboard.ipynb"


def lesson_files(source: Path) -> dict[str, bytes]:
    """The lessons in order, and then what is in their subfolders; each by its path in `source`."""
    names = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    return {
        name.as_posix(): (source / name).read_bytes()
        for name in sorted(names, key=lambda name: (len(name.parts), name))
        if name != Path(DASHBOARD_NOTEBOOK.name)
        and not any(part.startswith((".", "__")) for part in name.parts)
    }


def require(module: str, title: str, extra: str = "app") -> None:
    """Say how to install the extra, unless `module` is there."""
    if find_spec(module) is None:
        raise TurnRedError(
            f"this needs {title}, from the extra turnred-widget[{extra}]. "
            f"Install it with: {_install_command(extra)}"
        )


def _install_command(extra: str) -> str:
    """It names the extra's packages, which works wherever this package itself came from."""
    requirements = [line.partition(";") for line in metadata.requires("turnred-widget") or []]
    packages = [f'"{package.strip()}"' for package, _, marker in requirements if extra in marker]
    return " ".join([_quoted(sys.executable), "-m pip install", *packages])


def _quoted(path: str) -> str:
    if os.name == "nt":
        return f'"{path}"' if " " in path else path
    return shlex.quote(path)
