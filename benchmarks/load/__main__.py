"""Starts a server and gives it a class, then a rush of newcomers, and then perhaps kills.

Times are 95th percentiles, unless it says otherwise. Targets are in brackets.
"""

from gevent import monkey

monkey.patch_all()

import argparse
import gc
import itertools
import random
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import gevent
from gevent.pool import Group

from benchmarks.load import greedy, kills, visitors
from benchmarks.load.browser import Browser
from benchmarks.load.period import Period, judged, percentile_95
from benchmarks.load.server import Server
from benchmarks.load.tally import Tally, Visitor, Wait

GAMES = ("connect-four", "checkers")
ANALYSTS = ("alphabeta", "pvs", "best", "mcts", "puct")
ARRIVAL_SECONDS = 10
SETTLING_SECONDS = 10
MOST_SEATING_SECONDS = 60
TOLD_SECONDS = 3


def arrive(server: Server, tally: Tally, tasks: Group, count: int, pairs: int = 0) -> list[Visitor]:
    """Players come within a few seconds, with empty caches, equally many for each level."""
    players = [Visitor(Browser(server.port)) for _ in range(count)]
    gevent.get_hub().loop.update_now()  # Or the delays would count from some time ago.
    now = time.monotonic()

    def come(group: list[Visitor], behave: Callable[..., None], *arguments: object) -> None:
        delay = random.uniform(0, ARRIVAL_SECONDS)
        for it in group:
            it.told, it.seating = (Wait(began=now + delay) for _ in range(2))
        tasks.add(gevent.spawn_later(delay, behave, *arguments, tally))

    for at in range(pairs):
        pair = players[2 * at : 2 * at + 2]
        come(pair, visitors.play_a_friend, pair, GAMES[at % 2])
    for at, it in enumerate(players[2 * pairs :]):
        come([it], visitors.play, it, GAMES[at // 10 % 2], at % 10 + 1)
    return players


def seat_class(
    server: Server, tally: Tally, tasks: Group, given: argparse.Namespace
) -> list[Visitor]:
    for game, algorithm in itertools.product(GAMES, ANALYSTS):
        tasks.spawn(visitors.analyze, Visitor(Browser(server.port)), game, algorithm, tally)
    tasks.spawn(visitors.tune, Browser(server.port), tally)
    tasks.spawn(visitors.browse, Visitor(Browser(server.port)), tally)
    began = time.monotonic()
    players = arrive(server, tally, tasks, given.players, given.friends * given.players // 4)
    while not all(it.seating.ended for it in players):
        if time.monotonic() - began > MOST_SEATING_SECONDS:
            break
        gevent.sleep(0.1)
    seated = sum(bool(it.seating.ended) for it in players)
    each = percentile_95(it.seating.seconds for it in players)
    print(f"{len(players)} players arrive within {ARRIVAL_SECONDS} s, with empty caches")
    print(f"  {seated} are seated after {time.monotonic() - began:.1f} s, each in {each:.2f} s")
    if seated < len(players):
        print("  MISSED: not all were seated, so what follows is the load of a smaller class")
    return players


def watch_class(server: Server, tally: Tally, seconds: int, title: str) -> None:
    gevent.sleep(SETTLING_SECONDS)
    print(f"{title}, for {seconds} s")
    period = Period(server, tally, seconds)
    gevent.sleep(visitors.VERDICT_SECONDS)
    period.report()


def rush(server: Server, tally: Tally, given: argparse.Namespace) -> None:
    print(f"{given.crowd:,} more arrive within {ARRIVAL_SECONDS} s, for {given.crowd_seconds} s")
    tasks = Group()
    crowd = arrive(server, tally, tasks, given.crowd)
    arriving = Period(server, tally, ARRIVAL_SECONDS + TOLD_SECONDS)
    staying = Period(server, tally, max(1, given.crowd_seconds - ARRIVAL_SECONDS - TOLD_SECONDS))
    waits = [it.told.seconds for it in crowd]
    seated, told = (sum(bool(getattr(it, n).ended) for it in crowd) for n in ("seating", "told"))
    print(f"  {seated} seated, {told - seated} told to wait, {len(crowd) - told} told nothing")
    print(f"  the slowest knew which after {judged(max(waits), 's', TOLD_SECONDS)}", end="; ")
    print(f"95 % after {percentile_95(waits):.2f} s, {sum(it > TOLD_SECONDS for it in waits)} late")
    gevent.sleep(visitors.VERDICT_SECONDS)
    for title, period in (("arrive", arriving), ("stay", staying)):
        print(f"Those seated, while the newcomers {title}")
        period.report(is_rush=True)
    tasks.kill()


def run(server: Server, tally: Tally, tasks: Group, given: argparse.Namespace) -> None:
    players = seat_class(server, tally, tasks, given)
    if given.greedy:
        greedy.begin(server, tally, tasks)
    watch_class(server, tally, given.seconds, "The class")
    if given.greedy:
        greedy.report(tally)
    if given.crowd_seconds:
        rush(server, tally, given)
        title = f"The class, from {SETTLING_SECONDS} s after they have left"
        watch_class(server, tally, given.crowd_seconds, title)
    if given.kills:
        first = len(tally.finished)
        kills.kill_again_and_again(server, players, given.kills)
        tasks.kill()
        kills.check_again(tally, first)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=400, help="in the class")
    parser.add_argument("--seconds", type=int, default=600, help="for the class")
    parser.add_argument("--crowd", type=int, default=1000, help="newcomers in the rush")
    parser.add_argument("--crowd-seconds", type=int, default=60, help="and as long after; 0: none")
    parser.add_argument("--greedy", action="store_true", help=greedy.__doc__)
    parser.add_argument("--friends", action="store_true", help="half the players play each other")
    parser.add_argument("--kills", type=int, default=0, help=kills.__doc__)
    parser.add_argument("--limit", action="append", default=[], help="is passed to the server")
    given, tally, tasks = parser.parse_args(), Tally(), Group()
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (most_files if most_files > 0 else 10_000, most_files)
    )
    gc.freeze()
    gc.set_threshold(50_000)  # Pauses here would count as the server's.
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), [f"--limit={it}" for it in given.limit])
        server.start()
        with closing(server):
            server.wait_until_ready()
            print(f"The server is process {server.process.pid}, on port {server.port}")
            try:
                run(server, tally, tasks, given)
            finally:
                tasks.kill()
        faults = re.findall("Traceback|a search worker.*", server.log.read_text("utf-8"))
        print(f"Faults in the server's log: {dict(Counter(faults)) or 'none'}")
    print(f"Games finished: {len(tally.finished):,}. Lost or doubled: {tally.wrongs.total()}")
    if tally.wrongs:
        sys.exit(str(dict(tally.wrongs)))


if __name__ == "__main__":
    main()
