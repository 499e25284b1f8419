"""Waiting for another thread or process, in a way that Ctrl-C can interrupt."""

import math
import time
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.1


def result_of(future: Future[T], timeout: float | None = None) -> T:
    """`future.result(timeout)`, in short waits: Windows notices Ctrl-C only when a wait ends."""
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    while not future.done() and (left := deadline - time.monotonic()) > 0:
        wait([future], min(left, SECONDS_BETWEEN_LOOKS))
    return future.result(0)
