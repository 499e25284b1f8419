"""How the server has done in the last minute. Use it on the loop only."""

import math
from collections import Counter, deque
from collections.abc import Callable
from itertools import accumulate
from typing import Generic, TypeVar

from webapp.runtime.scheduler import SPARE_NODES

T = TypeVar("T")

PERIOD_SECONDS = 5
PERIODS = 12
LONGEST_SECONDS = 600


class RecentCounts(Generic[T]):
    """Counts are kept by the period, so their memory does not grow with the load."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._periods: deque[tuple[float, Counter[T]]] = deque(maxlen=PERIODS)

    def add(self, what: T) -> None:
        now = self._monotonic() // PERIOD_SECONDS
        if not self._periods or self._periods[-1][0] != now:
            self._periods.append((now, Counter()))
        self._periods[-1][1][what] += 1

    def counts(self) -> Counter[T]:
        too_old, total = self._monotonic() // PERIOD_SECONDS - PERIODS, Counter[T]()
        for period, counts in self._periods:
            if period > too_old:
                total.update(counts)
        return total


class RecentTimes:
    """A histogram, with bins of a hundredth of a second up to a second, and then of a tenth."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._bins = RecentCounts[float](monotonic)

    def add(self, seconds: float) -> None:
        seconds = min(max(0.0, seconds), LONGEST_SECONDS)
        self._bins.add(round(seconds, 2 if seconds < 1 else 1))

    def summary(self) -> dict[str, float | None]:
        counts = self._bins.counts()
        times, total = sorted(counts), counts.total()
        ranks = list(accumulate(counts[it] for it in times))

        def percentile(percent: int) -> float | None:
            wanted = math.ceil(total * percent / 100)
            return next((it for it, rank in zip(times, ranks, strict=True) if rank >= wanted), None)

        return {"count": total, "median": percentile(50), "p95": percentile(95)}


class Figures:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self.replies = RecentTimes(monotonic)
        """How long after the page's own pacing each of the engine's moves came."""
        self.verdicts = RecentTimes(monotonic)
        self.shed = RecentCounts[str](monotonic)
        """What was left out or cut down to keep up, by a short name."""

    def count_verdict(self, seconds: float, nodes: int) -> None:
        """`nodes` is what its search was allowed."""
        self.verdicts.add(seconds)
        if nodes < SPARE_NODES[0]:
            self.shed.add("verdicts_shrunk")
