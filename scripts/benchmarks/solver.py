"""The solver beside Flip, galois and M4RI. Every board has all its lights on.

Each run of ours is a new process, so no cache is warm. Its time includes building the board, and
leaves out starting Python and importing. Its memory is the peak of the whole process.
"""

import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import numpy as np
import psutil

import turnred_widget as tr
from benchmarks.report import Row, duration, versus, without_peer
from turnred_widget.model.board import after
from turnred_widget.solving import solve

RUNS = 5
PEER_RUNS = 3
FEWEST_PRESSES = {19: 141, 30: 376, 39: 561}  # OEIS A075464.


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run() -> Iterator[Row]:
    flip = ("Flip", "apt install sgt-puzzles", _flip_seconds(19))
    yield _beside("Shortest solution, 19×19", _ours(19, shortest=True), *flip, times=500)
    galois = ("galois", "pip install galois", _galois_seconds(45))
    yield _beside("Any solution, 45×45", _ours(45, shortest=False), *galois, times=1000)
    m4ri = ("M4RI", "apt install gcc libm4ri-dev", _m4ri_seconds(100))
    yield _beside("Any solution, 100×100", _ours(100, shortest=False), *m4ri, times=50)
    yield _within("Any solution, 1,000×1,000", _ours(1000, shortest=False), 0.5, 300)
    yield _within("Shortest solution, 30×30 (nullity 20)", _ours(30, shortest=True), 0.2)
    hardest = _ours(39, shortest=True, runs=1)
    yield _within("Shortest solution, 39×39 (nullity 32)", hardest, 60, 1000)


def _beside(
    work: str, ours: Cost, peer: str, install: str, theirs: float | None, *, times: float
) -> Row:
    if theirs is None:
        return without_peer(work, ours.seconds, peer, install, times=times)
    return versus(work, ours.seconds, peer, theirs, times=times)


def _within(work: str, ours: Cost, seconds: float, megabytes: int | None = None) -> Row:
    target = f"under {seconds:g} s" + (f" and {megabytes:,} MB" if megabytes else "")
    met = ours.seconds < seconds and (megabytes is None or ours.megabytes < megabytes)
    return Row(work, f"{duration(ours.seconds)}, {ours.megabytes:.0f} MB", target=target, met=met)


def _ours(side: int, *, shortest: bool, runs: int = RUNS) -> Cost:
    """The median time and the greatest memory of several runs."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        costs = [pool.submit(_solve_once, side, shortest).result() for _ in range(runs)]
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def _solve_once(side: int, shortest: bool) -> Cost:
    start = time.perf_counter()
    board = tr.Board.full(tr.Puzzle.grid(side))
    solution = solve(board, shortest=shortest)
    cost = Cost(time.perf_counter() - start, _peak_bytes() / 1e6)
    if not after(board, solution.presses).is_solved:
        raise RuntimeError(f"the solution for side {side} does not solve the board.")
    if shortest and (len(solution), solution.is_shortest) != (FEWEST_PRESSES[side], True):
        raise RuntimeError(f"side {side} takes {FEWEST_PRESSES[side]} presses, not {solution}.")
    return cost


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":  # There, getrusage would count the parent's memory too.
        status = Path("/proc/self/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _flip_seconds(side: int) -> float | None:
    flip = shutil.which("sgt-flip") or shutil.which("sgt-flip", path="/usr/games")
    if flip is None:
        return None
    game_id = tr.to_flip_id(tr.Board.full(tr.Puzzle.grid(side)))
    return _median_seconds(lambda: _output(flip, "--test-solve", "--generate", "1", game_id))


def _galois_seconds(side: int) -> float | None:
    """Row reduction alone, after a small one has let galois compile itself."""
    if find_spec("galois") is None:
        return None
    import galois

    def augmented(side: int) -> galois.FieldArray:
        matrix = tr.matrix(tr.Puzzle.grid(side))
        return galois.GF2(np.column_stack([matrix, np.ones(side * side, int)]).astype(np.uint8))

    augmented(3).row_reduce()
    return _median_seconds(augmented(side).row_reduce)


def _m4ri_seconds(side: int) -> float | None:
    source = Path(__file__).with_name("m4ri_solve.c")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "m4ri_solve"
        try:
            _output(os.environ.get("CC", "cc"), "-O2", source, "-o", program, "-lm4ri", "-lm")
        except (FileNotFoundError, subprocess.CalledProcessError):
            return None
        return median(float(_output(program, str(side))) for _ in range(PEER_RUNS))


def _median_seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(PEER_RUNS))


def _output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
