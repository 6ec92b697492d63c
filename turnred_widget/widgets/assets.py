"""Read the scripts and styles as strings, since a path keeps closed anywidgets alive."""

import re
from pathlib import Path

STATIC = Path(__file__).with_name("static")

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def script(entry: Path) -> str:
    """One module made of `entry` and all that it imports, since a string cannot import files.

    The modules end up sharing a scope, so their top-level names must differ.
    """
    modules: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in modules:
            source = path.read_text(encoding="utf-8")
            for name in _IMPORT.findall(source):
                include((path.parent / name).resolve())
            modules[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    include(entry.resolve())
    return "\n".join(modules.values())


def styles(*names: str) -> str:
    """The named style sheets from static/, joined."""
    return "\n".join((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in names)
