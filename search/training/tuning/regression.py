"""Logistic regression by stochastic gradient descent.

A position's expected result is logistic(Σ weight × feature). The loss is the cross-entropy, whose
gradient for a weight is just (expected − target) × feature. Each weight's steps shrink with the
squares of its past gradients (AdaGrad), so common and rare features both learn at a fitting pace.
Weights here are in units of the scale.
"""

import math
from typing import Any, Protocol

from search.native import Stateless, compiled, methods
from search.training.tuning.samples import logistic


class Extra(Protocol):
    """A further part of the model, with weights of its own."""

    def predict(self, row: int) -> float: ...

    def correct(self, row: int, error: float) -> None: ...


@methods
class NoExtra(Stateless):
    def predict(self, row: int) -> float:
        return 0.0

    def correct(self, row: int, error: float) -> None:
        pass


@compiled
def descend(
    features: Any,
    targets: Any,
    rows: Any,
    weights: Any,
    rates: Any,
    squares: Any,
    extra: Extra,
    learns: bool,
) -> float:
    """One pass over `rows`, in their order. Returns the mean loss, each row's before its step."""
    loss = 0.0
    for row in rows:
        score = extra.predict(row)
        for feature, weight in enumerate(weights):
            score += weight * features[row, feature]
        expected, target = min(max(logistic(score), 1e-6), 1 - 1e-6), targets[row]
        loss -= target * math.log(expected) + (1 - target) * math.log(1 - expected)
        if learns:
            extra.correct(row, expected - target)
            for feature in range(len(weights)):
                gradient = (expected - target) * features[row, feature]
                squares[feature] += gradient * gradient
                weights[feature] -= rates[feature] * gradient / math.sqrt(1 + squares[feature])
    return loss / max(len(rows), 1)
