"""Whether users' games may run in this process, and how it waits for them when they may not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

Waiter = Callable[[Path | None, Callable[[], Any]], Any]
"""Calls a function that blocks until a file's code has answered."""

waiters: list[Waiter] = []
"""While it has any, games are kept apart, and the last one does the waiting."""


@contextmanager
def games_apart(wait: Waiter = lambda file, work: work()) -> Iterator[None]:
    """In the block, a game that is looked up runs only in child processes, on every thread."""
    waiters.append(wait)
    try:
        yield
    finally:
        waiters.remove(wait)


def waited_for(file: Path | None, work: Callable[[], T]) -> T:
    return waiters[-1](file, work) if waiters else work()
