"""The engine among other processes, and under Ctrl-C."""

import multiprocessing
import os
import subprocess
import sys

import psutil
import pytest

from tests.support.data import PROJECT
from tests.support.server import wait_until

pytestmark = pytest.mark.slow

POOL = """
import multiprocessing, sys
from search import Board, Engine

def moves(context):
    with context.Pool(1) as pool:
        return [it.move for it in pool.map(engine.choose, boards)]

if __name__ == "__main__":
    engine = Engine(algorithm="best", depth=4)
    boards = [Board("connect-four", "414141"), Board("checkers", "B:WK19:BK15,K1")]
    context = multiprocessing.get_context(sys.argv[1])
    print(*moves(context), *(engine.choose(it).move for it in boards), *moves(context))
"""

# As on Windows, this interrupts no wait that has already begun.
CTRL_C = """
import _thread, threading
from search import Board, Engine, perft

board = Board("checkers")
for endless in (Engine(algorithm="minimax", depth=50).choose, lambda it: perft(it, 50)):
    Engine(algorithm="minimax", depth=1).choose(board), perft(board, 1)
    try:
        threading.Timer(0.2, _thread.interrupt_main).start()
        endless(board)
    except KeyboardInterrupt:
        print("interrupted")
"""


def words_printed_by(code, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments],
        cwd=PROJECT,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_a_pool_can_search_before_and_after_its_parent_has(method):
    assert words_printed_by(POOL, method) == 3 * ["4", "15x24"]


def test_ctrl_c_ends_a_wait_for_a_kernel():
    assert words_printed_by(CTRL_C) == 2 * ["interrupted"]


def test_the_compilers_end_with_a_parent_that_is_killed(tmp_path):
    def compilers():
        return [it for it in psutil.Process(parent.pid).children() if "-m" in it.cmdline()]

    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    command = [sys.executable, "-c", "from search.warmup import warm_up; warm_up()"]
    environment = os.environ | {"PLYGLASS_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=PROJECT, env=environment) as parent:
        wait_until(compilers, 120)
        started = compilers()
        parent.kill()
    wait_until(lambda: all(map(has_ended, started)), 120)
    assert not list(tmp_path.rglob("*deepen*.nbc"))
