"""Crossing between gevent's loop, which serves every visitor, and real threads."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

import gevent

P = ParamSpec("P")
T = TypeVar("T")


def off_loop(function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Call something slow on another thread, while the loop serves everyone else."""

    def attempt() -> tuple[list[T], Exception | None]:
        # gevent prints a traceback for any error that leaves one of its threads.
        try:
            return [function(*arguments, **keywords)], None
        except Exception as error:
            return [], error

    results, error = gevent.get_hub().threadpool.apply(attempt)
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
