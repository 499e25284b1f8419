"""How much memory and processor time a process uses, with the processes that it has started."""

import contextlib
import sys
import time

import psutil

SECONDS_BETWEEN_CENSUSES = 1.0
"""Finding a process's descendants means reading the whole table of processes."""


class Usage:
    """What has been used since this was made, as of the last `update`."""

    def __init__(self, process: psutil.Process) -> None:
        self._process, self._descendants = process, list[psutil.Process]()
        self._bytes_at_start = process.memory_info().rss
        self._main_seconds = _cpu_seconds(process)
        self._updated_at = self._census_at = time.monotonic()
        self._descendants_seconds: dict[int, float] = {}
        self.mib = 0.0
        self.starved_seconds = 0.0
        """How long its main thread has wanted a core that others held."""

    @property
    def cpu_seconds(self) -> float:
        return self._main_seconds + sum(self._descendants_seconds.values())

    def update(self, with_descendants: bool) -> None:
        now, before = time.monotonic(), self._main_seconds
        with contextlib.suppress(psutil.Error), self._process.oneshot():
            taken = self._process.memory_info().rss - self._bytes_at_start
            self._main_seconds = _cpu_seconds(self._process)
            # Only Linux tells a thread that waits for a core from one that sleeps.
            if sys.platform == "linux" and self._process.status() == psutil.STATUS_RUNNING:
                self.starved_seconds += (now - self._updated_at) - (self._main_seconds - before)
            self.mib = (taken + (self._descendants_bytes(now) if with_descendants else 0)) / 2**20
        self._updated_at = now

    def _descendants_bytes(self, now: float) -> int:
        """Their private memory alone, since forks share the rest."""
        if now > self._census_at + SECONDS_BETWEEN_CENSUSES:
            self._descendants, self._census_at = self._process.children(recursive=True), now
        taken = 0
        for process in self._descendants:
            with contextlib.suppress(psutil.Error):
                self._descendants_seconds[process.pid] = _cpu_seconds(process)
                taken += process.memory_full_info().uss
        return taken


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)
