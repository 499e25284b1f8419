"""How long this process has spent in the compiler, which also loads kernels from the cache."""

import threading
import time

from numba.core import event


class _CompilerClock(event.Listener):  # type: ignore[misc]
    """Runs while any thread holds the compiler's lock, or waits for it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._holders, self._started_at, self._seconds = 0, 0.0, 0.0

    def on_start(self, _: object) -> None:
        self._count(1)

    def on_end(self, _: object) -> None:
        self._count(-1)

    def _count(self, change: int) -> None:
        with self._lock:
            self._seconds, self._started_at = self.seconds(), time.perf_counter()
            self._holders += change

    def seconds(self) -> float:
        with self._lock:
            return self._seconds + (time.perf_counter() - self._started_at if self._holders else 0)


_clock = _CompilerClock()
event.register("numba:compiler_lock", _clock)
seconds_compiling = _clock.seconds
