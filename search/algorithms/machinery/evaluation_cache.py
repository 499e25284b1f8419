"""Recent evaluations. About half of those that a search asks for, it has asked for before."""

from typing import Annotated

from search.algorithms.machinery.path import Path
from search.core.evaluator import Evaluator
from search.core.position import Position
from search.native import Buffer, Shape

SLOTS = 1 << 15
"""More would be found more often, but would no longer fit the processor's cache."""


class EvaluationCache(Path):
    generation: int
    """It is part of every key, so that changing it empties the cache at once."""
    cached_scores: Annotated[Buffer, Shape(2 * SLOTS)]
    """Each slot has a key and then its score."""

    def static_score(self, position: Position, ply: int, evaluator: Evaluator) -> int:
        """`evaluator.evaluate` of the position that the search has reached at `ply`."""
        key = self.key_at(ply) ^ self.generation if evaluator.is_costly else 0
        slot = 2 * (key & (SLOTS - 1))
        if evaluator.is_costly and self.cached_scores[slot] == key:
            return self.cached_scores[slot + 1]
        score = evaluator.evaluate(position)
        if evaluator.is_costly:
            self.cached_scores[slot], self.cached_scores[slot + 1] = key, score
        return score

    def clear_evaluations(self) -> None:
        """Needed before a search with other weights."""
        self.generation += 1
