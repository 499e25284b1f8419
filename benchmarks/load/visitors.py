"""What each kind of visitor does, until its greenlet is killed."""

import itertools
import json
import random
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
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
    deliveries: list[float] = field(default_factory=list)
    """The seconds from sending each move until the friend had it."""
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
        _check_stored(browser, game, tab.id, moves)
        tally.games += 1


def _check_stored(browser: Browser, game: str, game_id: str, moves: list[str]) -> None:
    stored = browser.fetch(f"/games/{game}/{game_id}").decode()
    line = json.loads(stored.partition('id="page-data">')[2].partition("</script>")[0])["line"]
    assert [it["frame"]["last"]["move"] for it in line["plies"]] == moves, "stored wrongly"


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


def play_a_friend(port: int, game: str, tally: Tally) -> None:
    """Two visitors make random moves against each other, game after game."""
    pair = Browser(port), Browser(port)
    gevent.sleep(random.uniform(0, THINKING_SECONDS))
    pair[0].fetch("/")
    while True:
        invitation = json.loads(pair[0].fetch(f"/api/play/{game}", {"query": "side=friend"}))
        game_id = invitation["address"].rpartition("/")[2]
        sent: list[tuple[str, float]] = []
        with ExitStack() as stack:
            sides = []
            for browser in pair:
                tab = stack.enter_context(closing(Tab(browser, game, "", tally.refusals, game_id)))
                tally.seated.add(browser)
                sides.append(gevent.spawn(_play_one_side, tab, sent, tally))
                stack.callback(sides[-1].kill)
            gevent.joinall(sides, raise_error=True)
        for browser in pair:
            _check_stored(browser, game, game_id, [move for move, _ in sent])
        tally.games += 1


def _play_one_side(tab: Tab, sent: list[tuple[str, float]], tally: Tally) -> None:
    """`sent` is both sides' moves, each with the time at which it was sent."""
    known = 0
    for state in tab.events("state"):
        moves = _moves(state)
        assert moves == [move for move, _ in sent[: len(moves)]], "a move was doubled"
        assert len(moves) >= known, "a move was lost"
        if len(moves) > known:
            tally.deliveries.append(time.monotonic() - sent[known][1])
            known += 1
        if state["frames"][-1]["outcome"]:
            return
        if state["legal"] and state["friends"]["has_guest"]:
            gevent.sleep(THINKING_SECONDS)
            sent.append((random.choice(state["legal"])["last"]["move"], time.monotonic()))
            known += 1
            tab.send("move", move=sent[-1][0], revision=state["revision"])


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
