"""Crossing between gevent's loop, which serves every visitor, and real threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

import gevent
from gevent.lock import RLock
from gevent.threadpool import ThreadPool

P = ParamSpec("P")
T = TypeVar("T")


def off_loop(function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Call something that blocks on another thread, while the loop serves everyone else."""
    return _call(gevent.get_hub().threadpool, partial(function, *arguments, **keywords))


class SlowLane:
    """For seconds of interpreted work, which must not take the threads that store moves.

    More threads would only fight over the GIL. Visitors take turns, one call each.
    """

    def __init__(self) -> None:
        self._pool = ThreadPool(2)
        self._turns: WeakValueDictionary[str, RLock] = WeakValueDictionary()

    def call(self, owner: str, work: Callable[[], T]) -> T:
        turn = self._turns.setdefault(owner, RLock())
        with turn:
            return _call(self._pool, work)

    def each(self, owner: str, items: Iterator[T]) -> Iterator[T]:
        while found := self.call(owner, lambda: list(islice(items, 1))):
            yield found[0]


def _call(pool: ThreadPool, work: Callable[[], T]) -> T:
    def attempt() -> tuple[list[T], Exception | None]:
        # gevent prints a traceback for any error that leaves one of its threads.
        try:
            return [work()], None
        except Exception as error:
            return [], error

    results, error = pool.apply(attempt)
    if error:
        raise error
    return results[0]


def from_thread(function: Callable[P, T]) -> Callable[P, T]:
    """Wrap `function` so that work done `off_loop` can call it on the loop, and wait for it."""
    loop = gevent.get_hub().loop

    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(function(*arguments, **keywords))
            except Exception as error:
                future.set_exception(error)

        loop.run_callback_threadsafe(gevent.spawn, run)
        return future.result()

    return call


def back_on_loop(function: Callable[[], object]) -> Callable[[], None]:
    """Wrap `function` so that any thread can have this thread's loop call it.

    Nothing else may touch gevent's objects from another thread: an emit would vanish.
    """
    loop = gevent.get_hub().loop

    def hand_over() -> None:
        loop.run_callback_threadsafe(gevent.spawn, function)

    return hand_over
