"""Decides which tabs may connect. One person moves in one tab at a time, so people are counted."""

import time
from collections import Counter

from webapp.errors import LimitError
from webapp.limits import Limits

SECONDS_A_PLACE_IS_KEPT = 15
"""So that a player does not lose it between two pages."""


class Admission:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._tabs: Counter[str] = Counter()
        self._left_at: dict[str, float] = {}

    def enter(self, owner: str) -> None:
        limits, since = self._limits, time.monotonic() - SECONDS_A_PLACE_IS_KEPT
        self._left_at = {who: at for who, at in self._left_at.items() if at > since}
        if self._tabs[owner] >= limits.tabs:
            raise LimitError(
                f"You have all the games open that you may ({limits.tabs}). Close one first."
            )
        players = {owner, *self._tabs, *self._left_at}
        if len(players) > limits.all_players or self._tabs.total() >= limits.all_tabs:
            raise LimitError("The server is full. This page will join as soon as there is room.")
        self._tabs[owner] += 1

    def leave(self, owner: str) -> None:
        self._tabs -= Counter([owner])
        self._left_at[owner] = time.monotonic()
