"""What a busy server does otherwise: the levels' moves come from workers, or from other games."""

import json
import os
import sys
import time
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import gevent
import psutil
import pytest
from gevent.event import Event

from search import Board, Engine
from search.process.errors import EndedError
from search.process.workers import Workers
from tests.support.in_process import running, until
from webapp.config import Config
from webapp.json_text import Fragment, json_text
from webapp.play import level_answers
from webapp.play.changes import changes, with_changes
from webapp.play.level_answers import LevelAnswers, answer_of_level, suits_a_worker
from webapp.play.move_thinking import LATEST_SHOW_SECONDS
from webapp.play.stored_search import load_move
from webapp.runtime.debts import FAIR_SHARE, SECONDS_OF_CREDIT, Debts
from webapp.runtime.request_context import SECONDS_BETWEEN_LOOKS, wait_for
from webapp.runtime.scheduler import BUSY_PLAYERS, SECONDS_OF_DEMAND, Priority, Scheduler
from webapp.runtime.search_workers import SearchWorkers

LINES = {"connect-four": ["4", "4", "3"], "checkers": ["11-15", "23-19", "8-11"]}


def own_priority():
    return psutil.Process().nice()


def position_of(board):
    return board.game.name, board.start, tuple(board.moves)


@pytest.mark.parametrize("game", LINES)
@pytest.mark.parametrize("level", [1, 6, 10])
def test_a_worker_plays_as_the_level_does(game, level):
    board = Board.replay(game, "", LINES[game])
    answer = answer_of_level({"level": level}, position_of(board), 7, 10_000)
    alone = Engine(level=level, seed=7).choose(board)
    assert (answer.move, answer.ties) == (alone.move, alone.ties)
    assert json.loads(answer.shown.text)["info"]["nodes"] == alone.nodes
    assert answer.verdict["position"] == board.play(alone.move).position


def test_a_search_that_takes_too_long_for_a_worker_has_no_answer(monkeypatch):
    monkeypatch.setattr(level_answers, "MOST_SECONDS", 1e-6)
    assert answer_of_level({"level": 9}, ("connect-four", "", ()), 0, 10_000) is None


@pytest.mark.parametrize(
    ("settings", "is_suited"),
    [
        ({"level": 3}, True),
        ({"level": 3, "weights": "hand-set", "seed": 1}, True),
        ({"level": 3, "depth": 20}, False),
        ({"depth": 3}, False),
    ],
)
def test_only_a_level_goes_to_a_worker(settings, is_suited):
    assert suits_a_worker(Engine(**settings), "checkers") == is_suited


def test_a_shared_answer_has_the_move_that_each_games_own_seed_picks(monkeypatch):
    searches = []

    def call(owner, work, wait):
        searches.append(work)
        return work()

    workers, board = SimpleNamespace(call=call), Board("connect-four").play("4")
    levels = LevelAnswers(SimpleNamespace(scheduler=Scheduler(2), search_workers=workers))
    seeds = iter(range(30))
    monkeypatch.setattr(level_answers, "secrets", SimpleNamespace(randbelow=lambda _: next(seeds)))
    moves = [levels.find(Engine(level=6), board, 10_000, "ada", bool).move for _ in range(30)]
    assert moves == [Engine(level=6, seed=it).choose(board).move for it in range(30)]
    assert len(searches) == len(set(moves)) > 1

    levels.find(Engine(level=6, weights="zero", seed=0), board, 10_000, "ada", bool)
    assert len(searches) == len(set(moves)) + 1


@pytest.mark.slow
def test_workers_outlive_a_call_that_fails_and_one_that_ends_its_process():
    workers = SearchWorkers(1, Debts())
    workers.start(os.getpid)
    with gevent.Timeout(120):
        assert workers.call("ada", os.getpid, bool) != os.getpid()
        with pytest.raises(ValueError, match="invalid literal"):
            workers.call("ada", partial(int, "four"), bool)
        priority = workers.call("ada", own_priority, bool)
        with pytest.raises(EndedError):
            workers.call("ada", partial(os._exit, 1), bool)
        assert {workers.call("ada", own_priority, bool) for _ in range(10)} == {priority}
        calls = [gevent.spawn(workers.call, str(it), partial(abs, -it), bool) for it in range(40)]
        assert [it.get() for it in calls] == list(range(40))
    assert workers.calls == 0


@pytest.fixture
def busy(tmp_path):
    """Its workers' calls are made in this process."""
    for server in running(Config(data=tmp_path)):
        server.services.scheduler.is_busy = lambda: True
        server.services.search_workers.is_ready = True
        server.services.search_workers.call = lambda owner, work, wait: work()
        yield server


def test_a_workers_move_is_shown_and_stored_like_any_other(busy):
    tab = busy.open("level=6&seed=3")
    tab.play("4")
    until(lambda: tab.plies == 2)
    (thought,), (verdict,) = tab.thoughts, tab.verdicts
    alone = Engine(level=6, seed=3).choose(Board("connect-four").play("4"))
    assert tab.state["frames"][2]["last"]["move"] == thought["move"] == alone.move
    assert busy.services.scheduler.jobs == []
    stored = tab.session.thought(2)["thought"]
    assert (stored["reason"], stored["verdict"]) == (thought["reason"], verdict)
    kept = load_move(busy.services.shelf(tab.owner), "connect-four", tab.id, 2)
    assert kept.recipe.engine().choose(kept.board).nodes == kept.info.nodes == alone.nodes


def test_the_server_searches_by_itself_if_a_worker_dies(busy):
    def die(owner, work, wait):
        raise EndedError("a worker", None, "it was ended.")

    busy.services.search_workers.call = die
    tab = busy.open("level=2")
    tab.play("4")
    until(lambda: tab.plies == 2 and tab.verdicts)
    assert tab.thoughts[-1]["stage"] == "done"


@pytest.mark.parametrize(("queued", "is_shown"), [(0.8, True), (LATEST_SHOW_SECONDS, False)])
def test_a_move_that_has_queued_is_replayed_whole_or_not_at_all(busy, queued, is_shown):
    def call(owner, work, wait):
        clock.lead += queued
        return replace(work(), seconds=0.1)

    clock = SimpleNamespace(lead=0, monotonic=lambda: clock.lead)
    busy.services.search_workers.call = call
    with patch("webapp.play.move_thinking.time", clock):
        tab = busy.open("level=6")
        tab.is_watching = True
        tab.play("4")
        until(lambda: tab.thoughts)
        tab.close()
    assert tab.thoughts[-1].get("show_seconds") == (1.2 if is_shown else None)


def test_a_server_is_busy_while_enough_visitors_have_moved_of_late(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("webapp.runtime.scheduler.time", clock)
    scheduler = Scheduler(2)
    for visitor in 3 * list(range(BUSY_PLAYERS - 1)):
        scheduler.count_move(str(visitor))
    assert not scheduler.is_busy()
    clock.now = 1
    scheduler.count_move("last")
    assert scheduler.is_busy()
    clock.now = SECONDS_OF_DEMAND
    scheduler.count_move("last")
    assert not scheduler.is_busy()


@pytest.mark.skipif(sys.platform != "linux", reason="It reads Linux's scheduling policy.")
def test_a_runs_workers_give_way_entirely_once_the_machine_is_full():
    machine, policy = SimpleNamespace(is_full=False), partial(os.sched_getscheduler, 0)
    with Workers(1, None, True, lambda: machine.is_full) as workers:
        assert list(workers.run([policy])) == [policy()]
        machine.is_full = True
        assert list(workers.run([policy])) == [os.SCHED_IDLE]


def test_only_work_past_the_credit_is_overdue():
    debts = Debts()
    debts.charge("ada", FAIR_SHARE * SECONDS_OF_CREDIT / 2)
    debts.charge("bob", FAIR_SHARE * (SECONDS_OF_CREDIT + 1000))
    assert (debts.overdue("ada"), debts.overdue("eve")) == (0, 0)
    assert 900 < debts.overdue("bob") <= 1000


def test_a_visitor_in_debt_waits_only_while_moves_are_queuing():
    queuing = [100]
    scheduler, board = Scheduler(2, moves_elsewhere=lambda: queuing[0]), Board("tic-tac-toe")
    scheduler.is_busy = lambda: True
    scheduler.debts.charge("bob", 1000)
    with gevent.Timeout(60):
        late, prompt = (
            scheduler.submit(Engine(depth=2), board, Priority.MOVE, it) for it in ("bob", "ada")
        )
        assert prompt.result().depth == 2
        assert late.search is None
        queuing[0] = 0
        assert late.result().depth == 2


def test_every_waiter_wakes_though_the_loop_was_late():
    event = Event()
    waiters = [gevent.spawn(wait_for, event) for _ in range(2)]
    gevent.sleep(0)
    with gevent.get_hub().loop.timer(0.001) as timer:
        timer.start(event.set)
        time.sleep(2 * SECONDS_BETWEEN_LOOKS)  # It blocks the loop.
        assert len(gevent.joinall(waiters, timeout=10)) == 2


@pytest.mark.parametrize(
    ("frames", "sent"), [("abcd", "d"), ("ab", ""), ("axc", "xc"), ("abc", ""), ("x", "x")]
)
def test_a_state_is_sent_as_its_changes(frames, sent):
    old = {"frames": list("abc"), "side": "first", "paused": False, "clock": None}
    new = old | {"frames": list(frames), "paused": True}
    changed = changes(old, new)
    assert (changed["frames"], "side" in changed) == (list(sent), False)
    assert with_changes(old, changed) == with_changes({}, changes({}, new)) == new


def test_fragments_are_written_in_their_places_as_the_values_that_they_were():
    inner, text = {"pv": ["4", 'a "b"'], "score": None}, "\\ é"
    whole = [Fragment(inner), {"own": Fragment([Fragment(1), text]), "after": text}]
    assert json.loads(json_text(whole)) == [inner, {"own": [1, text], "after": text}]
