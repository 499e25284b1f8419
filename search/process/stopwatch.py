"""Times a move. Work and sleep are the player's doing, but waiting for a core is not."""

import contextlib
import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from search.native import seconds_compiling

GRACE_SECONDS = 2
MOST_SLOWDOWN = 50
"""No more waiting than this is forgiven, so that a player that is stuck is stopped in the end."""

PROCESSES = Path("/proc")


class Timing(NamedTuple):
    used: float
    allowed: float | None
    forgiven: float = 0.0
    """Further time that passed, in waiting for a core."""

    @property
    def overrun(self) -> float:
        return 0 if self.allowed is None else max(self.used - self.allowed, 0)


def stuck_after(allowed: float, margin: float | None) -> float:
    """When a player with no move yet is taken to be in an endless loop.

    Until then it may finish, even if it is to forfeit, so that it is told how long it took.
    """
    usual = 2 * allowed + GRACE_SECONDS
    return usual if margin in (None, math.inf) else max(usual, allowed + (margin or 0))


class _Load(NamedTuple):
    """Running totals, in seconds."""

    worked: float
    waited: dict[Path, float]
    """For a core, by each thread. Only Linux tells."""
    idle: float
    """Of all the cores."""


def _now() -> float:
    return time.perf_counter() - seconds_compiling()


class Stopwatch:
    """Goes by the wall clock, but waiting for a core never takes it past the time `allowed`.

    The player is in this process, or else in the `programs` that this one is waiting for. The clock
    stands still while kernels are compiled or loaded, as when a player first uses `Engine`.
    """

    def __init__(self, allowed: float | None, programs: Sequence[psutil.Process] = ()) -> None:
        self._allowed, self._programs = allowed, programs
        self._load_at_start = None if allowed is None else self._load()
        self._started_at = _now()

    def read(self) -> Timing:
        wall, before = _now() - self._started_at, self._load_at_start
        if before is None or self._allowed is None or wall <= self._allowed:
            return Timing(wall, self._allowed)
        now = self._load()
        if now.waited:
            own = wall - sum(total - before.waited.get(it, 0) for it, total in now.waited.items())
        else:
            own = now.idle - before.idle  # While a core is idle, nobody waits for one.
        # Two threads may wait at once, so the work that was done is the least that counts.
        least = max(now.worked - before.worked, wall / MOST_SLOWDOWN, self._allowed)
        used = min(max(own, least), wall)
        return Timing(used, self._allowed, wall - used)

    def _load(self) -> _Load:
        worked = 0.0 if self._programs else time.process_time() - seconds_compiling()
        for program in self._programs:
            with contextlib.suppress(psutil.Error):
                worked += sum(program.cpu_times()[:2])
        waited = {}
        for thread in self._threads():
            with contextlib.suppress(OSError):
                waited[thread] = int((thread / "schedstat").read_bytes().split()[1]) / 1e9
        return _Load(worked, waited, 0 if waited else psutil.cpu_times().idle)

    def _threads(self) -> Iterator[Path]:
        """All of ours count: one that holds the interpreter, or a pipe, holds up the player."""
        for process in ("self", *(it.pid for it in self._programs)):
            with contextlib.suppress(OSError):
                yield from (PROCESSES / f"{process}/task").iterdir()
