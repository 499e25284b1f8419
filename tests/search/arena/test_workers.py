import subprocess
import sys

from tests.support.data import PROJECT

ABANDON = """
import functools, time
from search.arena.workers import Workers
with Workers(1) as workers:
    next(workers.run([functools.partial(bytes, 10**8)] * 3))
    time.sleep(0.1)
print("closed")
"""


def test_closing_does_not_hang_on_a_result_that_is_half_sent():
    done = subprocess.run(
        [sys.executable, "-c", ABANDON], cwd=PROJECT, capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == ("closed\n", "")
