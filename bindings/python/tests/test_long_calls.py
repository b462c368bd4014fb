"""Each of these jobs would run for far more than its minute, so a test ends only if the job is stopped."""

import signal
import subprocess
import sys

import pytest

ENDLESS = {
    "one puzzle": "pipsmith.pipes(size=100, wrap=True, method='reject', timeout=9999)",
    "a batch": "pipsmith.pipes(size=100, wrap=True, method='reject', timeout=9999, count=8)",
    "many quick puzzles": "pipsmith.pips(difficulty='expert', count=1_000_000)",
    "a booklet": "pipsmith.write([pipsmith.pipes(size=60, unique=True)] * 10_000, 'pdf')",
    "an analysis": "pipsmith.analysis.uniqueness('pipes', sizes=[30], samples=10**9)",
}
PROGRAM = """
import signal, threading, pipsmith
signal.signal(signal.SIGINT, signal.default_int_handler)
# This thread can speak only if the job has released the GIL.
threading.Timer(0.3, print, ["working"], {{"flush": True}}).start()
try:
    {job}
except KeyboardInterrupt:
    print("stopped", pipsmith.pips(seed=1).check().verdict)
"""


@pytest.mark.parametrize("job", ENDLESS.values(), ids=ENDLESS)
def test_other_threads_run_and_ctrl_c_stops_it(job):
    command = [sys.executable, "-c", "import signal; signal.alarm(60)" + PROGRAM.format(job=job)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as python:
        assert python.stdout.readline() == "working\n"
        python.send_signal(signal.SIGINT)
        assert python.stdout.read() == "stopped unique\n"
