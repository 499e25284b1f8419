"""Waiting for another thread or process, in a way that Ctrl-C can interrupt."""

import math
import time
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.1
"""On Windows, Ctrl-C cannot interrupt a wait: it is felt only between two."""


def result_of(future: Future[T], timeout: float | None = None) -> T:
    """`future.result(timeout)`, in short waits."""
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    while not future.done() and (left := deadline - time.monotonic()) > 0:
        wait([future], min(left, SECONDS_BETWEEN_LOOKS))
    return future.result(0)
