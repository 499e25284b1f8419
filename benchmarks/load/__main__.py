"""Starts a server, gives it a class, then a crowd, and then the class again."""

from gevent import monkey

monkey.patch_all()

import argparse
import contextlib
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence

import gevent
import psutil

from benchmarks.load import greedy, visitors
from benchmarks.load.browser import Browser
from benchmarks.load.visitors import Tally

GAMES = ("connect-four", "checkers")
ANALYSTS = ("alphabeta", "pvs", "best", "mcts", "puct")
CLASS, CROWD = 100, 1000


@contextlib.contextmanager
def shared_server() -> Iterator[tuple[int, psutil.Process]]:
    options = ["--no-browser", "--port", "0", "--public-url", "http://localhost"]
    with (
        tempfile.TemporaryDirectory() as data,
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [sys.executable, "-m", "webapp", *options],
            env=os.environ | {"PLYGLASS_DATA_DIR": data},
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as server,
    ):
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            while not _is_ready(port):
                time.sleep(0.5)
            yield port, psutil.Process(server.pid)
        finally:
            server.terminate()
            log.seek(0)
            print(f"Tracebacks in the server's log: {log.read().count(b'Traceback')}")


def _is_ready(port: int) -> bool:
    with contextlib.suppress(OSError):
        return bool(Browser(port).fetch("/health"))
    return False


def megabytes(server: psutil.Process) -> float:
    """Resident memory, with the workers'."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def percentile_95(seconds: Sequence[float]) -> str:
    if len(seconds) < 2:
        return "too few to tell"
    return f"{statistics.quantiles(seconds, n=20)[-1]:.3f} s of {len(seconds):,}"


def phase(
    port: int,
    server: psutil.Process,
    players: int,
    seconds: int,
    has_greedy: bool,
    has_friends: bool,
) -> None:
    pairs = players // 4 if has_friends else 0
    tally, began = Tally(), time.monotonic()
    tasks = greedy.begin(port, server, tally) if has_greedy else []
    tasks += [
        gevent.spawn(visitors.play, port, GAMES[it // 10 % 2], it % 10 + 1, tally)
        for it in range(players - 2 * pairs)
    ]
    tasks += [
        gevent.spawn(visitors.play_a_friend, port, GAMES[it % 2], tally) for it in range(pairs)
    ]
    tasks += [
        gevent.spawn(visitors.analyze, port, *it, tally)
        for it in itertools.product(GAMES, ANALYSTS)
    ]
    tasks += [gevent.spawn(visitors.tune, port, tally), gevent.spawn(visitors.browse, port, tally)]
    memory = []
    for _ in range(seconds):
        time.sleep(1)
        memory.append(megabytes(server))
    ended, faults = time.monotonic(), [it.exception for it in tasks if it.exception]
    gevent.killall(tasks)

    print(f"{players} players for {seconds} s: {len(tally.seated)} seated, {tally.games} games")
    print(f"  faults: {len(faults)}", *{repr(it) for it in faults})
    for words, count in tally.refusals.items():
        print(f"  refused {count:,} times: {words}")
    pages = list(itertools.chain(*tally.pages.values()))
    print(f"  pages, 95th percentile: {percentile_95(pages)}")
    print(f"  review pages alone: {percentile_95(tally.pages[visitors.REVIEW])}")
    if has_greedy:
        print("  the greedy visitor:", ", ".join(f"{n} {it}" for it, n in tally.deeds.items()))
        print(
            "  seconds for a canceled run to free its workers:",
            *(f"{it:.2f}" for it in tally.freeings),
        )
    if pairs:
        print(f"  a move reaches the friend, 95th percentile: {percentile_95(tally.deliveries)}")
    for level, replies in sorted(tally.replies.items()):
        print(f"  replies at level {level}, 95th percentile: {percentile_95(replies)}")
    for name, times in tally.advances.items():
        longest = max(
            later - sooner for sooner, later in itertools.pairwise([*(times or [began]), ended])
        )
        print(f"  {name}: at most {longest:.1f} s without advancing")
    peaks = [max(memory[first : first + 60]) for first in range(0, seconds, 60)]
    print("  peak MB in each minute:", *(f"{it:.0f}" for it in peaks), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600, help="for the class")
    parser.add_argument("--crowd-seconds", type=int, default=60, help="and as long after it")
    parser.add_argument("--players", type=int, default=CLASS, help="in the class")
    parser.add_argument("--greedy", action="store_true", help=greedy.__doc__)
    parser.add_argument("--friends", action="store_true", help="half the players play each other")
    given = parser.parse_args()
    with shared_server() as (port, server):
        phase(port, server, given.players, given.seconds, given.greedy, given.friends)
        for players in (CROWD, given.players) if given.crowd_seconds else ():
            phase(port, server, players, given.crowd_seconds, given.greedy, given.friends)


if __name__ == "__main__":
    main()
