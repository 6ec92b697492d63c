"""The scripts and style sheets of a page: the only files that the server hands out."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jupyterlab_server.config import get_federated_extensions
from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
)
# Not the mimetypes module, which on Windows believes whatever the registry says.
CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Assets:
    """A request's path is only ever a key to `files`, so it can name no other file."""

    def __init__(self, base_url: str) -> None:
        installed = get_federated_extensions(get_voila_labextensions_path())
        self._extensions = {name: installed[name] for name in EXTENSIONS}
        self.files = _listing("turnred", Path(__file__).parent / "static")
        for folder in reversed(collect_static_paths(["voila", "nbconvert"], "lab")):
            self.files |= _listing("voila", Path(folder))
        for name, extension in self._extensions.items():
            static = Path(extension["ext_path"], "static")
            self.files |= _listing(f"extensions/{name}/static", static)
        self._base_url = base_url
        # The URL changes whenever a file does, so a browser may keep each one for good.
        self.url = f"{base_url}assets/{self._fingerprint()}"

    def page_config(self) -> dict[str, Any]:
        """What Voilà's script needs to know to find its parts."""
        return {
            "baseUrl": self._base_url,
            "fullStaticUrl": f"{self.url}/voila",
            "fullLabextensionsUrl": f"{self.url}/extensions",
            # Anything but null has Voilà look for MathJax on a CDN.
            "fullMathjaxUrl": None,
            "mathjaxConfig": None,
            "federated_extensions": [
                {"name": name, **extension["jupyterlab"]["_build"]}
                for name, extension in self._extensions.items()
            ],
        }

    def _fingerprint(self) -> str:
        times = sorted((name, path.stat().st_mtime_ns) for name, path in self.files.items())
        return hashlib.sha256(repr(times).encode()).hexdigest()[:12]


@cache
def compressed(path: Path) -> bytes:
    """A whole class asks for the same few megabytes at once, over one Wi-Fi network."""
    return gzip.compress(path.read_bytes(), compresslevel=6)


def _listing(prefix: str, folder: Path) -> dict[str, Path]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in paths}
