"""Turns any finite number into a score, and back, with nothing lost.

A search keeps its proven wins above every evaluation. Users' evaluations have no limit, so one
that would reach that range becomes a `BigScore`, which knows its place below it.
"""

import functools
from fractions import Fraction
from typing import Any

from search.core.scores import SLOWEST_WIN

MOST_PLAIN = 1 << 30
"""Even a sum of such scores, one for each move, stays below the wins."""


def score_of(value: int | float) -> Any:
    """In hundredths, but not rounded, so that the smallest differences still count."""
    hundredths = 100 * value
    return hundredths if abs(hundredths) < MOST_PLAIN else BigScore(100 * _exact(value))


def value_of(score: Any) -> float:
    """The reverse of `score_of`, to 0.01. A whole number too long for a float stays as it is."""
    if not isinstance(score, BigScore):
        return float(round(score / 100, 2)) + 0.0
    value = Fraction(round(score.hundredths), 100)
    return int(value) if value.denominator == 1 and float(value) != value else float(value)


def _exact(number: Any) -> Any:
    if isinstance(number, BigScore):
        return number.hundredths
    return number if isinstance(number, int) else Fraction(number)


def _is_proven(score: Any) -> bool:
    return not isinstance(score, BigScore) and abs(score) >= SLOWEST_WIN


def _as_score(hundredths: Any) -> Any:
    return BigScore(hundredths) if abs(hundredths) >= MOST_PLAIN else float(hundredths)


@functools.total_ordering
class BigScore:
    """Among evaluations it is the number that it holds. Beside a win or a loss it is nothing."""

    __slots__ = ("hundredths",)

    def __init__(self, hundredths: Any) -> None:
        self.hundredths = hundredths
        """An integer or a fraction."""

    def __lt__(self, other: Any) -> bool:
        return bool(other > 0 if _is_proven(other) else self.hundredths < _exact(other))

    def __eq__(self, other: object) -> bool:
        return not _is_proven(other) and bool(self.hundredths == _exact(other))

    def __neg__(self) -> "BigScore":
        return BigScore(-self.hundredths)

    def __abs__(self) -> "BigScore":
        return BigScore(abs(self.hundredths))

    def __add__(self, other: Any) -> Any:
        return other if _is_proven(other) else _as_score(self.hundredths + _exact(other))

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, count: int) -> Any:
        return _as_score(Fraction(self.hundredths, count))

    def __round__(self) -> int:
        """The nearest score that a kernel's storage can hold."""
        return max(1 - SLOWEST_WIN, min(int(self.hundredths), SLOWEST_WIN - 1))
