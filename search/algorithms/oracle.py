"""Exact knowledge that a search can consult, such as endgame tables."""

from typing import Any, NamedTuple, Protocol

from search.algorithms.scores import INFINITY
from search.native import methods

UNKNOWN = INFINITY


class Oracle(Protocol):
    def exact_score(self, position: Any) -> int:
        """The true score of an unfinished game, with wins counted from there, or UNKNOWN."""


@methods
class NoOracle(NamedTuple):
    unused: int = 0

    def exact_score(self, position: Any) -> int:
        return UNKNOWN
