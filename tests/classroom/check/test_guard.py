import _thread
import builtins
import contextlib
import gc
import json
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classroom.check.students import forever
from turnred_widget.classroom.check import guard
from turnred_widget.classroom.check.stopping import Worker

ENDLESS = {
    "one line": "def job():\n while True: pass",
    "except Exception": "def job():\n while True:\n  try: forever()\n  except Exception: pass",
    "bare except": "def job():\n while True:\n  try: forever()\n  except: pass",
    "finally continue": "def job():\n while True:\n  try: forever()\n  finally: continue",
    "nested bare excepts": """
def job():
    while True:
        try:
            while True:
                try:
                    while True:
                        try: forever()
                        except: continue
                except: continue
        except: continue
""",
    "recursion that catches": "def job():\n try: job()\n except: job()",
    "returns when caught": "def job():\n try: forever()\n except: return None",
    "printing": "def job():\n while True: print('x' * 1000)",
    "asking": "def job():\n while True:\n  try: input()\n  except: pass",
}


@pytest.fixture(autouse=True)
def no_collections():
    """The collector runs Hypothesis's callback in whichever thread is busy. At the bottom of a
    runaway recursion there is no room for that call, nor for pytest to report so."""
    gc.disable()
    yield
    gc.enable()


def defined(source):
    namespace = {"forever": forever}
    exec(source, namespace)
    return namespace["job"]


def live_workers():
    workers = [thread for thread in threading.enumerate() if isinstance(thread, Worker)]
    return [worker for worker in workers if not worker.finished.wait(10)]


@pytest.mark.parametrize("source", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_job_really_ends(source, capsys):
    outcome = guard.run(defined(source), 0.05)
    assert outcome.failure == "out of time"
    assert len(outcome.output) < 2100
    assert live_workers() == []
    assert capsys.readouterr() == ("", "")


def test_a_job_that_catches_every_stop_never_runs_again():
    laps = [0]

    def job():
        while True:
            laps[0] += 1
            with contextlib.suppress(BaseException):
                forever()

    assert guard.run(job, 0.05).failure == "out of time"
    assert live_workers() == []
    so_far = laps[0]
    guard.run(forever, 0.05)  # Time enough for another lap.
    assert laps[0] == so_far > 1


def test_a_stopped_job_tidies_up_and_its_place_is_shown():
    lock = threading.Lock()

    def job():
        with lock:
            forever()

    assert "in job\n    forever()" in guard.run(job, 0.1).traceback
    assert not lock.locked()


def test_a_blocked_job_is_left_behind_and_ends_when_it_wakes():
    door, later = threading.Event(), []
    assert guard.run(lambda: later.append(door.wait()), 0.05).failure == "out of time"
    door.set()
    assert live_workers() == [] and later == []


@pytest.mark.parametrize("has_psutil", [True, False])
def test_a_search_that_eats_memory_is_stopped_and_freed(monkeypatch, has_psutil):
    monkeypatch.setattr(guard, "MAX_MEGABYTES", 20)
    if not has_psutil:
        monkeypatch.setattr(guard, "psutil", None)
    references = []

    def job():
        seen = set()
        references.append(weakref.ref(seen))
        for number in range(5_000_000):
            seen.add((number, number))

    assert guard.run(job, 60).failure == "out of memory"
    assert live_workers() == [] and references[0]() is None


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("exit()", "exit()"),
        ("quit()", "exit()"),
        ("import sys; sys.exit(3)", "exit()"),
        ("input('?')", "instead of input()"),
        ("import sys; sys.stdin.readline()", "instead of input()"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("job()", "RecursionError"),
    ],
)
def test_leaving_and_asking_are_errors(line, said):
    originals = sys.stdin, sys.stdout, sys.stderr, builtins.input
    outcome = guard.run(defined(f"def job(): {line}"), 10)
    assert outcome.failure == "error" and said in outcome.problem
    assert (sys.stdin, sys.stdout, sys.stderr, builtins.input) == originals


def test_a_traceback_has_the_students_frames_only():
    def inner():
        json.loads("{")

    def outer():
        inner()

    lines = guard.run(outer, 10).traceback.splitlines()
    assert [line.split(", ")[::2] for line in lines[::2]] == [
        ["test_guard.py", "in outer"],
        ["test_guard.py", "in inner"],
    ]
    assert lines[1::2] == ["    inner()", '    json.loads("{")']


@pytest.mark.parametrize("source", ["def job(): job()", "def job(): g()\ndef g(): job()"])
def test_a_runaway_recursion_has_a_short_traceback(source):
    assert 1 <= len(guard.run(defined(source), 10).traceback.splitlines()) <= 7


def test_an_error_that_cannot_be_printed_is_still_reported():
    class Odd(Exception):
        def __str__(self):
            raise ValueError

    def job():
        raise Odd

    assert "Odd" in guard.run(job, 10).problem


def test_the_users_interrupt_gets_past_a_bare_except():
    stubborn = defined(ENDLESS["bare except"])

    def job():
        _thread.interrupt_main()
        stubborn()

    with pytest.raises(KeyboardInterrupt):
        guard.run(job, 60)
    assert live_workers() == []


def test_overlapping_runs_off_the_main_thread_keep_their_own_output(capsys):
    started, first_is_over = threading.Barrier(3), threading.Event()

    def second():
        started.wait()
        first_is_over.wait()
        print("second")

    with ThreadPoolExecutor() as pool:
        one = pool.submit(guard.run, lambda: (started.wait(), print("first"), forever()), 1)
        two = pool.submit(guard.run, second, 60)
        started.wait()
        print("cell")
        assert (one.result().failure, one.result().output) == ("out of time", "first\n")
        first_is_over.set()
        assert two.result().output == "second\n"
    assert capsys.readouterr().out == "cell\n"


def test_a_job_that_ends_just_as_it_is_stopped_leaves_no_stray_error():
    def job(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            pass
        return "done"

    for step in range(40):
        outcome = guard.run(lambda step=step: job(0.008 + step / 2000), 0.001)
        assert outcome.value == "done" or outcome.failure == "out of time"
    assert live_workers() == []
