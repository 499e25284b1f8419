import math
import threading
import time
from types import SimpleNamespace

import gevent
import pytest

from search.process.pacing import give_way
from webapp.config import Config
from webapp.errors import AbandonedError
from webapp.runtime.debts import Debts
from webapp.runtime.request_context import Asker, asker
from webapp.runtime.slow_lane import LONG_AT_ONCE, LONG_REST_SECONDS, SHORT_TURNS, SlowLane, on_loop
from webapp.runtime.threads import off_loop
from webapp.services import Services
from webapp.user_files import UserFiles

NO_DEBTS = Debts(is_scarce=lambda: False)


@pytest.fixture(autouse=True)
def _patience():
    with gevent.Timeout(60):
        yield


class Endless:
    """One visitor's call, which goes on until `leave`."""

    def __init__(self, lane, owner, step=give_way):
        self.steps, self.has_gone, self.has_ended = 0, False, False
        self._step, self._request = step, gevent.spawn(self._ask, lane, owner)

    def _ask(self, lane, owner):
        asker.set(Asker(lambda: self.has_gone))
        with pytest.raises(AbandonedError):
            lane.call(owner, self._work)

    def _work(self):
        try:
            while True:
                self.steps += 1
                time.sleep(0.001)
                self._step()
        finally:
            self.has_ended = True

    def leave(self):
        self.has_gone = True
        self._request.get()


def until(condition):
    while not condition():
        gevent.sleep(0.01)


def test_a_short_call_gets_past_any_number_of_endless_ones_which_end_with_their_askers():
    lane = SlowLane(NO_DEBTS)
    crowd = [Endless(lane, str(it)) for it in range(8)]
    until(lambda: all(it.steps for it in crowd))
    assert lane.call("ada", lambda: "served") == "served"
    for it in crowd:
        it.leave()
        assert it.has_ended
    assert lane.calls == []


def test_a_visitor_who_has_had_their_share_waits_while_the_cores_are_scarce():
    def compute():
        while time.thread_time() < 0.06:
            pass

    cores = SimpleNamespace(are_scarce=True)
    lane = SlowLane(Debts(1e-6, 50_000, lambda: cores.are_scarce))  # The credit is for 0.05 s.
    lane.call("ada", compute, "import")
    late = gevent.spawn(lane.call, "ada", lambda: "late")
    until(lambda: lane.calls)
    assert lane.call("bob", lambda: "served") == "served"
    assert [it.turns for it in lane.calls] == [0]
    cores.are_scarce = False
    assert late.get() == "late"


def test_work_that_never_gives_way_holds_nobody_up():
    lane, release = SlowLane(NO_DEBTS), threading.Event()
    stuck = [gevent.spawn(lane.call, str(it), release.wait) for it in range(4)]
    until(lambda: len(lane.calls) == 4)
    assert lane.call("ada", lambda: "served") == "served"
    release.set()
    gevent.joinall(stuck, raise_error=True)


def test_a_call_that_is_given_up_in_the_queue_never_begins():
    lane = SlowLane(NO_DEBTS)
    first, second = Endless(lane, "ada"), Endless(lane, "ada")
    until(lambda: first.steps)
    second.has_gone = True
    first.leave()
    second.leave()
    assert second.steps == 0


@pytest.mark.slow
def test_only_a_few_long_calls_go_on_at_once():
    lane = SlowLane(NO_DEBTS)
    first, *others, last = [Endless(lane, str(it)) for it in range(LONG_AT_ONCE + 1)]
    until(lambda: lane.calls and min(it.turns for it in lane.calls) > SHORT_TURNS)
    until(lambda: not lane.calls[-1].has_turn.is_set())  # A turn is counted as it begins.
    steps, mark = last.steps, first.steps
    until(lambda: first.steps > mark + 50)
    assert last.steps <= steps + 1
    first.leave()
    until(lambda: last.steps > steps + 1)
    for it in (*others, last):
        it.leave()


def test_slow_work_gets_the_loops_answer_or_ends_with_its_error():
    lane = SlowLane(NO_DEBTS)
    assert lane.call("ada", lambda: on_loop(threading.current_thread)) is threading.current_thread()
    with pytest.raises(ValueError, match="invalid literal"):
        lane.call("ada", lambda: on_loop(int, "x"))
    assert lane.calls == []


def test_one_visitor_cannot_take_all_the_threads_that_store_moves(tmp_path):
    release, services = threading.Event(), Services(Config(data=tmp_path), UserFiles())

    def ask(name, work):
        asker.set(services.asker(name, lambda: False))
        return off_loop(work)

    greedy = [gevent.spawn(ask, "ada", release.wait) for _ in range(30)]
    try:
        assert gevent.spawn(ask, "bob", lambda: "served").get() == "served"
    finally:
        release.set()
        gevent.joinall(greedy)


def test_slow_work_goes_on_though_brief_work_never_lets_up():
    slow = Endless(SlowLane(NO_DEBTS), "ada")
    until(lambda: off_loop(lambda: slow.steps > 100))
    slow.leave()
    assert slow.has_ended


@pytest.mark.parametrize(
    ("tick", "lag"), [(0.0001, 0), (0.0001, 0.008), (1 / 64, 0), (1 / 64, 0.02)]
)
def test_long_rests_are_for_a_late_loop_and_not_for_a_coarse_timer(tick, lag, monkeypatch):
    clock, sleeps, really_sleep = SimpleNamespace(now=0, lag=0), [], gevent.sleep

    def sleep(seconds):
        sleeps.append(seconds)
        clock.now = math.ceil((clock.now + seconds) / tick) * tick + clock.lag
        really_sleep(0.001)

    clock.monotonic = clock.perf_counter = clock.thread_time = lambda: clock.now
    monkeypatch.setattr("webapp.runtime.slow_lane.time", clock)
    monkeypatch.setattr("webapp.runtime.slow_lane.gevent", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr("webapp.runtime.slow_lane.seconds_since_off_loop", lambda: 0)
    lane = SlowLane(NO_DEBTS)
    clock.lag = lag
    slow = Endless(lane, "ada")
    until(lambda: len(sleeps) > 60)
    slow.leave()
    assert (LONG_REST_SECONDS in sleeps) == bool(lag)
