"""Trains the checkers patterns, together with the weights of all the other features.

Each generation plays itself with what has been learned so far, and then learns from its last few
generations of games. The four-piece endgame tables anchor the ends of those games.
"""

import io
import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from search.engine.engine import Engine
from search.evaluation.weights import Weights, presets
from search.games.checkers.endgames import store
from search.games.checkers.patterns import SIZE, UNITS_PER_POINT, pattern_sum
from search.native import methods
from search.training.arrays import joined
from search.training.tuning.regression import descend
from search.training.tuning.samples import Samples, self_play

NODES_PER_MOVE = 800
GAMES_PER_TASK = 250
GENERATIONS_KEPT = 12
FORESIGHT = 0.8
FEATURE_RATE, PATTERN_RATE = 0.02, 0.05
SLOPES_REMEMBERED = 0.9
"""Each generation forgets some of the old slopes, since its targets are better than theirs."""


@methods
class _Stepping(NamedTuple):
    """Reading an entry gives its value and, with an error, also moves it."""

    cells: Any
    error: float

    def pattern_entry(self, index: int) -> float:
        if self.error:
            self.cells[index, 1] += self.error * self.error
            self.cells[index, 0] -= PATTERN_RATE * self.error / math.sqrt(1 + self.cells[index, 1])
        return float(self.cells[index, 0])


@methods
class _PatternModel(NamedTuple):
    cells: Any
    positions: Any

    def predict(self, row: int) -> float:
        return self.visit_entries(row, 0.0)

    def correct(self, row: int, error: float) -> None:
        self.visit_entries(row, error)

    def visit_entries(self, row: int, error: float) -> float:
        own, other, kings = self.positions[row, 0], self.positions[row, 1], self.positions[row, 2]
        return pattern_sum(_Stepping(self.cells, error), own, other, kings)


@dataclass(frozen=True)
class Generation:
    weights: Weights
    patterns: bytes
    """The contents of `patterns.npz`."""
    positions: int
    held_out_loss: float
    """On this generation's games, before learning from them."""
    training_loss: float


def train(generations: int, games: int, seed: int, threads: int) -> Iterator[Generation]:
    """Learn from nothing but `hand-set`."""
    store.ensure(store.USUAL_PIECES)
    tables, rng = store.load(store.USUAL_PIECES), np.random.default_rng(seed)
    weights = presets("checkers")["hand-set"]
    names = list(weights.values)
    linear = np.array(list(weights.values.values())) / weights.scale
    rates = FEATURE_RATE * np.array([it.table is None for it in weights.features()])
    slopes, cells = np.zeros(len(names)), np.zeros((SIZE, 2), np.float32)
    recent: deque[Samples] = deque(maxlen=GENERATIONS_KEPT)

    def run(samples: Samples, learns: bool) -> float:
        rows, model = (
            rng.permutation(len(samples.targets)),
            _PatternModel(cells, samples.positions),
        )
        return descend(
            samples.features, samples.targets, rows, linear, rates, slopes, model, learns
        )

    with ThreadPoolExecutor(threads) as pool:
        for _ in range(generations):
            engine = Engine(algorithm="pvs", nodes=NODES_PER_MOVE, weights=weights)
            task = partial(
                self_play,
                "checkers",
                engine,
                games=min(games, GAMES_PER_TASK),
                foresight=FORESIGHT,
                oracle=tables,
            )
            seeds = rng.integers(2**62, size=math.ceil(games / GAMES_PER_TASK)).tolist()
            recent.append(joined(list(pool.map(task, seeds))))
            held_out, training = run(recent[-1], False), run(joined(list(recent)), True)
            slopes *= SLOPES_REMEMBERED
            cells[:, 1] *= SLOPES_REMEMBERED
            entries = np.round(cells[:, 0] * weights.scale * UNITS_PER_POINT).astype(np.int16)
            learned = dict(zip(names, (linear * weights.scale).tolist(), strict=True))
            weights = weights.changed(learned | {"patterns": 1}, "default")
            weights, file = replace(weights, tables={"patterns": entries}), io.BytesIO()
            np.savez_compressed(file, entries=entries)
            yield Generation(weights, file.getvalue(), len(recent[-1].targets), held_out, training)
