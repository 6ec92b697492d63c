"""Debuggers, profilers and coverage tools work during a check, and after it.

Each case has a process of its own, since the fault that it looks for is a hang.
"""

import subprocess
import sys

import pytest

SCRIPT = """
import sys, threading
from turnred_widget.classroom.check import guard

def forever():
    while True: pass

def stubborn():
    while True:
        try: forever()
        except: pass

def trace(frame, event, argument):
    calls.append(frame.f_code.co_name)

def check():
    return guard.run({job}, {seconds}).failure

def start_tracing():
    threading.settrace(trace)
    sys.settrace(trace)

def afterwards():
    pass

calls = []
{order}
afterwards()
print(failure, "afterwards" in calls)
"""
ORDERS = {
    "during": "start_tracing(); failure = check()",
    "after": "failure = check(); start_tracing()",
}


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
@pytest.mark.parametrize(
    ("job", "seconds", "failure"),
    [
        ("list", 10, None),
        ("forever", 0.05, "out of time"),
        ("stubborn", 0.05, "out of time"),
        ("threading.Event().wait", 0.05, "out of time"),
    ],
)
def test_traced_code_runs(order, job, seconds, failure):
    script = SCRIPT.format(order=order, job=job, seconds=seconds)
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=20
    )
    assert (ended.stdout, ended.stderr) == (f"{failure} True\n", "")
