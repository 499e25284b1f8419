"""Whether users' games may run in this process, and how it waits for them when they may not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Waiter = Callable[[Callable[[], Any]], Any]
"""Calls a function that blocks."""

waiters: list[Waiter] = []
"""While it has any, games are kept apart, and the last one does the waiting."""


@contextmanager
def games_apart(wait: Waiter = lambda work: work()) -> Iterator[None]:
    """In the block, a game that is looked up runs only in child processes, on every thread."""
    waiters.append(wait)
    try:
        yield
    finally:
        waiters.remove(wait)
