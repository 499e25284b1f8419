"""Decides who has a seat, and which tabs may connect.

One person moves in one tab at a time, so a seat is a visitor's and not a tab's.
"""

import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from webapp.errors import LimitError
from webapp.limits import Limits
from webapp.security.waiting_list import GRACE_SECONDS, MOST_WAITING, WaitingList, delay_at

SECONDS_A_SEAT_IS_KEPT = 60
"""From the last sign of a player who has no game open."""
SECONDS_TO_RETURN = 60
"""For this long after a start, seats and places from before it are honored."""
SECONDS_TO_RECONNECT = 15
"""If there was a queue before a start, it stands still this long while the seated come back."""
SECONDS_BETWEEN_SWEEPS = 1
WAITING_IN_A_RUSH = 20


class Wait(NamedTuple):
    place: int | None
    """1 is the next to be seated. None if even the queue is full."""
    seconds: float
    """Until the visitor should ask again."""
    number: int = 0


class FullError(LimitError):
    def __init__(self, wait: Wait) -> None:
        super().__init__("The server is full. This page will join as soon as there is room.")
        self.wait = wait


class Admission:
    def __init__(self, limits: Limits, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._limits, self._monotonic = limits, monotonic
        self._tabs: Counter[str] = Counter()
        self.tab_count = 0
        self._kept_until: dict[str, float] = {}
        """The seats of those with no tab."""
        self._awaited_until: dict[str, float] = {}
        """For those who have left a game in which a friend is waiting for them."""
        self._queue = WaitingList()
        self._began = self._swept_at = self._opens_at = monotonic()

    def seated(self) -> dict[str, int]:
        """Each visitor who has a seat, and their tabs."""
        self._sweep()
        return dict.fromkeys(self._kept_until, 0) | self._tabs

    def waiting(self) -> list[str]:
        self._sweep()
        return list(self._queue)

    def is_rush(self) -> bool:
        self._sweep()
        return len(self._queue) >= WAITING_IN_A_RUSH

    def is_waiting(self, owner: str) -> bool:
        return owner in self._queue

    def ask(self, owner: str, number: int = 0) -> Wait | None:
        """Seat a visitor, or else say how they must wait. `number` is from their last `Wait`."""
        now = self._sweep()
        if self.keep(owner):
            return None
        is_from_before = 0 < number < self._queue.first_number and self._has_just_begun()
        if is_from_before:
            self._opens_at = self._began + SECONDS_TO_RECONNECT
        if not (waiter := self._queue.join(owner, number if is_from_before else None)):
            return Wait(None, delay_at(MOST_WAITING))
        # Free seats belong to those at the front, who take them when they next ask.
        place = self._queue.ahead_of(owner) + 1 - self._free_seats(now)
        if place <= 0:
            self._seat(owner)
            return None
        seconds = delay_at(int(place))
        waiter.leaves_at = now + seconds + GRACE_SECONDS
        return Wait(int(place), seconds, waiter.number)

    def keep(self, owner: str) -> bool:
        """Whether the visitor has a seat. If so, it is kept for them afresh."""
        if owner in self._kept_until:
            self._seat(owner)
        return owner in self._kept_until or owner in self._tabs

    def enter(self, owner: str, is_returning: bool = False) -> None:
        """Count a tab in. One that `is_returning` has been connected before."""
        limits, has_room = self._limits, self.tab_count < self._limits.all_tabs
        if self._tabs[owner] >= limits.tabs:
            raise LimitError(
                f"You have all the games open that you may ({limits.tabs}). Close one first."
            )
        if owner in self._tabs and not has_room:
            raise LimitError("The server is full. Close another of your games to open this one.")
        if not (is_returning and has_room and self._has_just_begun()) and (wait := self.ask(owner)):
            raise FullError(wait)
        self._queue.remove(owner)
        self._kept_until.pop(owner, None)
        self._tabs[owner] += 1
        self.tab_count += 1

    def leave(self, owner: str, seconds_awaited: float = 0) -> None:
        """Count a tab out. Its seat is kept for at least as long as a friend must wait."""
        if seconds_awaited:
            self._awaited_until[owner] = self._monotonic() + seconds_awaited
        self._tabs[owner] -= 1
        self.tab_count -= 1
        if not self._tabs[owner]:
            del self._tabs[owner]
            self._seat(owner)

    def _seat(self, owner: str) -> None:
        self._queue.remove(owner)
        usual = self._monotonic() + SECONDS_A_SEAT_IS_KEPT
        self._kept_until[owner] = max(usual, self._awaited_until.get(owner, usual))

    def _free_seats(self, now: float) -> float:
        seats = self._limits.all_players - len(self._tabs) - len(self._kept_until)
        tabs = self._limits.all_tabs - self.tab_count
        return max(0, min(seats, tabs)) if now >= self._opens_at else 0

    def _has_just_begun(self) -> bool:
        return self._monotonic() < self._began + SECONDS_TO_RETURN

    def _sweep(self) -> float:
        """Forget those who have gone, but seldom, so that a rush does not pay for it. Gives now."""
        now = self._monotonic()
        if now >= self._swept_at + SECONDS_BETWEEN_SWEEPS:
            self._swept_at = now
            self._kept_until, self._awaited_until = (
                {who: at for who, at in times.items() if at > now}
                for times in (self._kept_until, self._awaited_until)
            )
            self._queue.drop_silent(now)
        return now
