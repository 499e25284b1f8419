"""What each kind of visitor does, until its greenlet is killed."""

import itertools
import json
import random
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import gevent

from benchmarks.load.browser import Browser, Tab

THINKING_SECONDS = 3
REVIEW = "/games/connect-four/view?moves=44444326555566222"
PAGES = ("/", "/games", "/weights/checkers", "/arena/connect-four", "/lab/tree", REVIEW)
ENDLESS_TUNING = {
    "method": "spsa",
    "start": "zero",
    "options": {},
    "locked": [],
    "nodes": "300",
    "iterations": "1000000",
}


@dataclass
class Tally:
    replies: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    pages: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    advances: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """When each analysis, and the tuning run, began and got further."""
    refusals: Counter[str] = field(default_factory=Counter)
    seated: set[Browser] = field(default_factory=set)
    games: int = 0
    deeds: Counter[str] = field(default_factory=Counter)
    """What the greedy visitor got done."""
    freeings: list[float] = field(default_factory=list)
    """The seconds from each cancel until its last worker was freed."""


def _moves(state: Any) -> list[str]:
    return [frame["last"]["move"] for frame in state["frames"][1:]]


def play(port: int, game: str, level: int, tally: Tally) -> None:
    """Random moves, game after game."""
    browser = Browser(port)
    gevent.sleep(random.uniform(0, THINKING_SECONDS))
    while True:
        tab = Tab(browser, game, f"level={level}", tally.refusals)
        tally.seated.add(browser)
        with closing(tab):
            moves = _play_one(tab, level, tally)
        stored = browser.fetch(f"/games/{game}/{tab.id}").decode()
        line = json.loads(stored.partition('id="page-data">')[2].partition("</script>")[0])["line"]
        assert [it["frame"]["last"]["move"] for it in line["plies"]] == moves, "stored wrongly"
        tally.games += 1


def _play_one(tab: Tab, level: int, tally: Tally) -> list[str]:
    expected: list[str] = []
    sent_at = 0.0
    for state in tab.events("state"):
        moves = _moves(state)
        assert moves[: len(expected)] == expected, "a move was lost"
        assert len(moves) <= len(expected) + 1, "a move was doubled"
        if len(moves) > len(expected):
            tally.replies[level].append(time.monotonic() - sent_at)
        if state["frames"][-1]["outcome"]:
            break
        if state["legal"]:
            gevent.sleep(THINKING_SECONDS)
            expected = [*moves, random.choice(state["legal"])["last"]["move"]]
            sent_at = time.monotonic()
            tab.send("move", move=expected[-1], revision=state["revision"])
    return moves


def analyze(port: int, game: str, algorithm: str, tally: Tally) -> None:
    """An analysis that ends, because it has solved the position, is asked for again."""
    times = tally.advances[f"{algorithm}, {game}"]
    with closing(Tab(Browser(port), game, "side=both", tally.refusals)) as tab:
        times.append(time.monotonic())
        while True:
            tab.send("analyze", ply=0, algorithm=algorithm)
            nodes = 0
            for thought in tab.events("thinking"):
                if (info := thought["own"]["info"]) and info["nodes"] > nodes:
                    nodes = info["nodes"]
                    times.append(time.monotonic())
                if thought["stage"] == "done":
                    break


def tune(port: int, tally: Tally) -> None:
    browser, seen, times = Browser(port), 0, tally.advances["tuning"]
    run = json.loads(browser.fetch("/api/arena/connect-four/tuning", ENDLESS_TUNING))["id"]
    times.append(time.monotonic())
    try:
        while True:
            view = json.loads(browser.fetch(f"/api/arena/runs/{run}?after={seen}"))
            if view["iterations"]:
                seen = view["iterations"][-1]["number"]
                times.append(time.monotonic())
            gevent.sleep(0.5)
    finally:
        browser.fetch(f"/api/arena/runs/{run}", {"action": "cancel"})


def browse(port: int, tally: Tally) -> None:
    browser = Browser(port)
    for path in itertools.cycle(PAGES):
        began = time.monotonic()
        browser.fetch(path)
        tally.pages[path].append(time.monotonic() - began)
        gevent.sleep(0.25)
