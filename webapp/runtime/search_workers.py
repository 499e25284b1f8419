"""Processes that take short searches off a busy server, with the Python that surrounds each.

In the server itself, all of that Python would compete with the loop for one GIL.
"""

import itertools
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, PriorityQueue
from typing import Any

from gevent.event import Event

from search.process.child import Child
from search.process.local_workers import reply_of
from webapp.logs import log
from webapp.runtime.debts import Debts
from webapp.runtime.request_context import Semaphores, queuing_for
from webapp.runtime.threads import T, back_on_loop

FEWEST_WORKERS = 2
"""So that one long search holds up no other."""
MOST_WORKERS = 4
"""The loop could not keep more of them at work."""
NICENESS = 4
"""Below the loop, which every move and page needs, and above the workers of runs."""
LARGEST_BATCH = 6
SECONDS_BETWEEN_LOOKS = 0.5

_Reply = tuple[Any, BaseException | None, float]
"""A result or else an error, and the processor's seconds."""


@dataclass(order=True)
class _Call:
    due: float
    """When it was made or, for a visitor who is in debt, so much later."""
    number: int
    work: Callable[[], Any] = field(compare=False)
    finish: Callable[[], None] = field(compare=False)
    reply: _Reply = field(compare=False, default=(None, None, 0.0))
    is_abandoned: bool = field(compare=False, default=False)


class SearchWorkers:
    """Use it on the loop only. The processes begin when first needed, and end with the server."""

    def __init__(self, cores: int, debts: Debts) -> None:
        self._count = min(max(cores, FEWEST_WORKERS), MOST_WORKERS)
        self._queue: PriorityQueue[_Call] = PriorityQueue()
        self._numbers = itertools.count()
        self._slots = Semaphores(1)
        self._debts = debts
        self._has_begun = False
        self.is_ready = False
        self.calls = 0
        """Those that are waiting or running."""

    def start(self, prepare: Callable[[], object]) -> None:
        """Have each process call `prepare`. They are ready some seconds later."""
        if not self._has_begun:
            self._has_begun = True
            threading.Thread(target=self._start, args=[prepare], daemon=True).start()

    def call(self, owner: str, work: Callable[[], T], wait: Callable[[], None]) -> T:
        """`work` is pickled. `wait` is called now and then meanwhile, and may raise to give up."""
        with queuing_for(self._slots.of(owner), wait):
            due, done = time.monotonic() + self._debts.overdue(owner), Event()
            call = _Call(due, next(self._numbers), work, back_on_loop(done.set))
            self.calls += 1
            try:
                self._queue.put(call)
                while not done.wait(SECONDS_BETWEEN_LOOKS):
                    wait()
            finally:
                self.calls, call.is_abandoned = self.calls - 1, True
            result, error, seconds = call.reply
            self._debts.charge(owner, seconds)
            if error:
                raise error
            return result  # type: ignore[no-any-return]

    def _start(self, prepare: Callable[[], object]) -> None:
        """Forks of one template share the memory of its kernels."""
        try:
            template = Child()
            template.call(prepare)
            children = [Child(template=template) for _ in range(self._count)]
            for child in children:
                child.call(_get_ready, prepare)
        except Exception:
            log.exception("the search workers could not start, so the server does their work")
            return
        for child in children:
            serve = partial(self._serve, child, prepare)
            threading.Thread(target=serve, name="search", daemon=True).start()
        self.is_ready = True

    def _serve(self, child: Child, prepare: Callable[[], object]) -> None:
        is_new = False
        while True:
            if calls := [it for it in self._take() if not it.is_abandoned]:
                try:
                    if is_new:
                        child.call(_get_ready, prepare)
                    replies, is_new = child.call(_each_timed, [it.work for it in calls]), False
                except Exception as error:
                    log.warning("a search worker was lost (%s), and is replaced", error)
                    child.end()
                    replies, is_new = [(None, error, 0.0)] * len(calls), True
                for call, reply in zip(calls, replies, strict=True):
                    call.reply = reply
                    call.finish()

    def _take(self) -> list[_Call]:
        """Several if the queue is long, since each trip to a worker interrupts the loop."""
        calls = [self._queue.get()]
        with suppress(Empty):
            for _ in range(min(self._queue.qsize() // self._count, LARGEST_BATCH - 1)):
                calls.append(self._queue.get_nowait())
        return calls


def _get_ready(prepare: Callable[[], object]) -> None:
    """In a worker, which gives way to the loop."""
    prepare()
    if sys.platform != "win32":
        os.nice(NICENESS)


def _each_timed(works: list[Callable[[], Any]]) -> list[_Reply]:
    """In a worker. One that fails does so alone."""
    replies = []
    for work in works:
        began = time.process_time()
        replies.append((*reply_of(work), time.process_time() - began))
    return replies
