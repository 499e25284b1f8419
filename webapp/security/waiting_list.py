"""The queue for a seat: first come, first seated, for as long as one keeps asking."""

import random
import time
from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

MOST_WAITING = 5000
SHORTEST_DELAY, LONGEST_DELAY = 2, 30
PLACES_PER_SECOND_OF_DELAY = 25
"""A thousand who wait then ask about 80 times a second in all, and a full queue 210 times."""
JITTER = 0.25
GRACE_SECONDS = 15
"""How late one may be in asking again, before those behind move up."""
SECONDS_TO_COME_BACK = 120
"""One who is later still, by no more than this, gets their place back."""


def delay_at(place: int) -> float:
    """The seconds until the visitor in this place should ask again."""
    usual = min(SHORTEST_DELAY + place / PLACES_PER_SECOND_OF_DELAY, LONGEST_DELAY)
    return round(usual * random.uniform(1 - JITTER, 1 + JITTER), 2)


@dataclass
class Waiter:
    number: int
    leaves_at: float = 0


class WaitingList:
    def __init__(self) -> None:
        # Numbers begin at the time, so that those of the server before a restart come first.
        self.first_number = time.time_ns()
        self._numbers = count(self.first_number)
        self._waiters: dict[str, Waiter] = {}
        self._silent: dict[str, Waiter] = {}
        self._order: list[tuple[int, str]] = []

    def __len__(self) -> int:
        return len(self._order)

    def __contains__(self, owner: str) -> bool:
        return owner in self._waiters

    def __iter__(self) -> Iterator[str]:
        return (owner for _, owner in self._order)

    def join(self, owner: str, number: int | None = None) -> Waiter | None:
        """One who is waiting already stays where they are. None if the queue is full."""
        if owner not in self._waiters and len(self) < MOST_WAITING:
            waiter = self._silent.pop(owner, None) or Waiter(number or next(self._numbers))
            self._waiters[owner] = waiter
            insort(self._order, (waiter.number, owner))
        return self._waiters.get(owner)

    def ahead_of(self, owner: str) -> int:
        return bisect_left(self._order, (self._waiters[owner].number, owner))

    def remove(self, owner: str) -> None:
        if owner in self._waiters:
            del self._order[self.ahead_of(owner)], self._waiters[owner]

    def drop_silent(self, now: float) -> None:
        for owner in [who for who, it in self._waiters.items() if it.leaves_at < now]:
            self._silent[owner] = self._waiters[owner]
            self.remove(owner)
        since = now - SECONDS_TO_COME_BACK
        self._silent = {who: it for who, it in self._silent.items() if it.leaves_at > since}
