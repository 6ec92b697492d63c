"""One line of the benchmark's table, and how its figures are written."""

import os
import platform
from dataclasses import dataclass

HEADER = "| Work | TurnRed | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    """A measurement, as text. `met` is None where something could not be measured."""

    work: str
    ours: str
    peer: str = "none"
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "NO", None: "not measured" if self.target else ""}[self.met]
        cells = (self.work, self.ours, self.peer, self.ratio, self.target, verdict)
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def versus(work: str, ours: float, peer: str, theirs: float, *, times: float) -> Row:
    """Our seconds beside a peer's, where the target is to be so many `times` as fast."""
    ratio = theirs / ours
    return Row(
        work,
        duration(ours),
        f"{peer}: {duration(theirs)}",
        f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2g}×",
        f"{times:,g} times as fast",
        ratio >= times,
    )


def without_peer(work: str, ours: float, peer: str, install: str, *, times: float) -> Row:
    """The row for `versus` when the peer is missing, with the command that installs it."""
    missing = f"{peer}: not measured; install it with `{install}`"
    return Row(work, duration(ours), missing, target=f"{times:,g} times as fast")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def machine() -> str:
    system = f"{platform.system()} on {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"
