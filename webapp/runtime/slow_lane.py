"""Shares the interpreter among long pieces of Python, as the scheduler shares the cores.

Each call has a thread, and one has the turn. The others stop where they next give way (see
`search.process.pacing`), since more running threads would only take the GIL from the loop.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextvars import ContextVar
from functools import partial
from itertools import count, islice, pairwise
from queue import SimpleQueue
from typing import Any, Generic, cast

import gevent
from gevent.event import Event

from search.core.catalog import with_catalog
from search.process.pacing import pacing
from webapp.errors import AbandonedError
from webapp.runtime.debts import Debts
from webapp.runtime.request_context import SECONDS_BETWEEN_LOOKS, Semaphores, holding, wait_for
from webapp.runtime.threads import P, T, back_on_loop, seconds_since_off_loop, spawn

TURN_SECONDS = 0.01
REST_SECONDS = 0.02
"""Between turns, on a busy server. A page gives up the GIL at each row and each write, and is many
times slower while it has to win it back from a thread that computes."""
LONG_REST_SECONDS = 0.1
FIRST_TURNS = 4
"""A loop that is late gets long rests, once every call has had more turns than a page needs."""
BUSY_SECONDS = 0.25
"""The server is busy for this long after a page or a move."""
SHORT_TURNS = 50
LONG_AT_ONCE = 4
"""Calls that need more than `SHORT_TURNS` go on a few at a time, since each holds its memory."""

_current: ContextVar["_Call[Any]"] = ContextVar("call")


class _Call(Generic[T]):
    def __init__(self, owner: str, ticket: int) -> None:
        self.owner = owner
        self.seconds = self.seconds_charged = 0.0
        """Of the processor's time, up to the end of its last turn."""
        self.outcome: Future[T] = Future()
        self.has_turn = threading.Event()
        self.ticket, self.turns = ticket, 0
        self.turn_ends = math.inf
        self.is_abandoned = False
        self.errand: Callable[[], object] | None = None
        """What the thread is waiting for the loop to do."""
        self.answers: SimpleQueue[object] = SimpleQueue()
        self.woken = Event()
        self.wake = back_on_loop(self.woken.set)

    def run(self, work: Callable[[], T]) -> None:
        _current.set(self)
        try:
            self.outcome.set_result(self._timed(work))
        except AbandonedError:
            self.outcome.cancel()  # The error's traceback would keep all of the work's memory.
        except BaseException as error:
            self.outcome.set_exception(error)
        self.wake()

    def _timed(self, work: Callable[[], T]) -> T:
        try:
            with pacing(self.give_way):
                self.give_way()
                return work()
        finally:
            self.seconds = time.thread_time()

    def give_way(self) -> None:
        # A loop that is running late would end the turn late, and so fall further behind.
        if time.monotonic() > self.turn_ends:
            self.has_turn.clear()
        if not self.has_turn.is_set():
            self.seconds = time.thread_time()
            self.has_turn.wait()
        if self.is_abandoned:
            raise AbandonedError

    def end(self) -> None:
        """Return once the thread has, so that a visitor's reloads cannot pile threads up."""
        self.is_abandoned, self.turn_ends = True, math.inf
        self.answers.put(None)
        while not self.outcome.done():
            self.has_turn.set()
            self.woken.clear()
            self.woken.wait(SECONDS_BETWEEN_LOOKS)


def is_slow_work() -> bool:
    """Whether this thread takes turns, and so must wait for anything else through `on_loop`."""
    return _current.get(None) is not None


def on_loop(function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """From slow work, have its request call `function`. Others have the turn meanwhile."""
    call = _current.get()
    call.errand = partial(function, *arguments, **keywords)
    call.wake()
    answer = call.answers.get()
    call.give_way()
    return cast(T, answer)


def _timer_slack() -> float:
    """How late an idle loop wakes. Windows' timer ticks only every 15.6 ms."""
    brief, woken = 0.001, []
    for _ in range(4):
        gevent.sleep(brief)
        woken.append(time.perf_counter())
    return min(after - before for before, after in pairwise(woken)) - brief


class SlowLane:
    """Visitors take turns, with one call each, unless they are overdue. Use it on the loop only."""

    def __init__(self, debts: Debts) -> None:
        self._debts = debts
        self.calls: list[_Call[Any]] = []
        self._slots = Semaphores(1)
        self._tickets = count()
        self._slack = _timer_slack()
        self._is_ticking = self._is_resting = False

    def call(self, owner: str, work: Callable[[], T], queue: str = "") -> T:
        """Raises `AbandonedError` if the asker goes first.

        In a `queue` of its own, it does not wait for the end of the same visitor's other calls.
        """
        with holding(self._slots.of(f"{owner} {queue}")):
            call: _Call[T] = _Call(owner, next(self._tickets))
            run = with_catalog(call.run)
            threading.Thread(target=run, args=[work], name="slow", daemon=True).start()
            self.calls.append(call)
            try:
                self._attend(call)
            finally:
                self.calls.remove(call)
                self._fill_turn()
                call.end()
                self._charge(call)
            return call.outcome.result()

    def each(self, owner: str, items: Iterator[T], queue: str = "") -> Iterator[T]:
        take = with_catalog(lambda: list(islice(items, 1)))  # A download outlasts its request.

        def taken() -> Iterator[T]:
            while found := self.call(owner, take, queue):
                yield found[0]
                gevent.sleep(0)  # The same visitor's other requests may be waiting for the slot.

        return taken()

    def _attend(self, call: _Call[Any]) -> None:
        while not call.outcome.done():
            self._fill_turn()
            wait_for(call.woken)
            call.woken.clear()
            if call.errand:
                call.has_turn.clear()
                self._fill_turn()
                answer, call.errand = call.errand(), None
                call.answers.put(answer)

    def _fill_turn(self) -> None:
        if not (self._is_resting or any(it.has_turn.is_set() for it in self.calls)):
            self._pass_turn()
        if not self._is_ticking:
            self._is_ticking = True
            spawn(self._tick)

    def _tick(self) -> None:
        lag = 0.0
        while self.calls:
            due = time.monotonic() + TURN_SECONDS
            gevent.sleep(TURN_SECONDS)
            lag += (time.monotonic() - due - lag) / 5
            for call in self.calls:
                call.has_turn.clear()
            if seconds_since_off_loop() < BUSY_SECONDS:
                self._is_resting = True
                is_page_waiting = any(it.turns < FIRST_TURNS and not it.errand for it in self.calls)
                is_late = lag > self._slack + TURN_SECONDS / 2
                gevent.sleep(LONG_REST_SECONDS if is_late and not is_page_waiting else REST_SECONDS)
                self._is_resting = False
            self._pass_turn()
        self._is_ticking = False

    def _charge(self, call: _Call[Any]) -> None:
        if (seconds := call.seconds - call.seconds_charged) > 0:
            call.seconds_charged += seconds
            self._debts.charge(call.owner, seconds)

    def _pass_turn(self) -> None:
        """To the call with the lowest ticket, which then goes to the back of the queue."""
        for call in self.calls:
            self._charge(call)
        held_back = [it for it in self.calls if it.turns > SHORT_TURNS][LONG_AT_ONCE:]
        held_back += [it for it in self.calls if self._debts.overdue(it.owner)]
        if ready := [it for it in self.calls if not it.errand and it not in held_back]:
            first = min(ready, key=lambda it: it.ticket)
            first.ticket, first.turns = next(self._tickets), first.turns + 1
            first.turn_ends = time.monotonic() + 1.2 * TURN_SECONDS
            first.has_turn.set()
