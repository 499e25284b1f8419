"""Keeps count of who has had more than their share of something: cores, or requests."""

import time
from collections.abc import Callable

from webapp.errors import LimitError

FAIR_SHARE = 0.05
"""Of a core. It is ten times what a player needs."""
SECONDS_OF_CREDIT = 12
"""Enough for the longest search of a level."""
BURST_SECONDS = 20
"""How many seconds' worth of messages may come at once."""


class Debts:
    """Each use puts its visitor in debt, for as long as their share takes to earn it."""

    def __init__(
        self,
        share_a_second: float = FAIR_SHARE,
        seconds_of_credit: float = SECONDS_OF_CREDIT,
        is_scarce: Callable[[], bool] = lambda: True,
    ) -> None:
        """While there is enough for everyone, nobody is charged and nobody is overdue."""
        self._share, self._credit, self._is_scarce = share_a_second, seconds_of_credit, is_scarce
        self._clear_at: dict[str, float] = {}
        self._pruned_at = time.monotonic()

    def overdue(self, owner: str) -> float:
        """The seconds by which their debt is past their credit."""
        debt = self._clear_at.get(owner, 0.0) - time.monotonic()
        return debt - self._credit if debt > self._credit and self._is_scarce() else 0.0

    def charge(self, owner: str, amount: float) -> None:
        now = time.monotonic()
        if now > self._pruned_at + self._credit:
            self._clear_at = {who: at for who, at in self._clear_at.items() if at > now}
            self._pruned_at = now
        if self._is_scarce():
            self._clear_at[owner] = max(now, self._clear_at.get(owner, now)) + amount / self._share


class MessageMeter:
    """Refuses a visitor who sends too fast for too long."""

    def __init__(self, per_second: float) -> None:
        self._per_second, self._debts = per_second, Debts(per_second, BURST_SECONDS)

    def count(self, owner: str) -> None:
        if self._debts.overdue(owner):
            raise LimitError(
                f"That is too fast: the limit is {self._per_second} requests a second. "
                "Wait a moment and try again."
            )
        self._debts.charge(owner, 1)
