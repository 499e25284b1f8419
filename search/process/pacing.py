"""Lets whoever runs long interpreted work pause or end it, as a `Control` does for a kernel."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_pace: ContextVar[Callable[[], None]] = ContextVar("pace", default=lambda: None)


def give_way() -> None:
    """Call this often in a long loop, and never with a lock held: it may wait, or raise."""
    _pace.get()()


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, giving way before each."""
    for item in items:
        give_way()
        yield item


@contextmanager
def pacing(pace: Callable[[], None]) -> Iterator[None]:
    """Within the block, this thread calls `pace` wherever its work gives way."""
    token = _pace.set(pace)
    try:
        yield
    finally:
        _pace.reset(token)
