"""Training examples from self-play: quiet positions, each with the result to expect from it."""

import math
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from search.arena.openings import openings
from search.core.evaluator import WeightedSum
from search.core.oracle import Oracle
from search.core.position import Position
from search.core.scores import is_decisive, plies_to_end
from search.engine.board import Board
from search.engine.engine import Engine
from search.evaluation.weights import Weights
from search.native import Buffer, compiled, inline
from search.training.arrays import joined
from search.training.tuning.games import games_between, own_values

PATIENCE = 30
"""A game that has shuffled for this many plies has nothing more to teach."""
LOPSIDED = 2.0
HASTE = 0.002
"""A proven win counts this much less for each ply, so that getting on with it is rewarded."""


@dataclass(frozen=True)
class Samples:
    """One row for each position."""

    features: Any
    targets: Any
    positions: Any
    games: Any


def self_play(
    game: str, engine: Engine, seed: int, games: int, foresight: float, oracle: Oracle | None = None
) -> Samples:
    """Play `games` from varied openings.

    With a `foresight` of 1, each position's target is the game's result. With less, it leans on
    the search's scores over the next moves (TD(λ)), which are biased but far less noisy.
    """
    weights, start = engine.weights(game), Board(game).inner
    player = games_between(game, engine, engine, oracle)
    units = unit_weights(weights)
    parts = []
    for number, opening in enumerate(
        islice(openings(game, seed, "training", LOPSIDED, seed % 5), games)
    ):
        moves, winner = player.play(opening, False, PATIENCE)
        targets = np.empty(len(moves), np.float32)
        fill_targets(
            player.scores,
            0.5 if winner is None else 1.0 - winner,
            100 * weights.scale,
            foresight,
            len(opening),
            targets,
        )
        features = np.empty((len(moves), len(weights.values) - len(weights.own)), np.int16)
        positions = np.empty((len(moves), len(start)), np.int64)  # type: ignore[arg-type]
        rows = _describe(start, moves, len(opening), units, features, positions, targets)
        if weights.own:
            features = _with_own(features[:rows], weights, moves, len(opening))
        parts.append(
            Samples(
                features[:rows], targets[:rows], positions[:rows], np.full(rows, number, np.int32)
            )
        )
    return joined(parts)


def _with_own(features: Any, weights: Weights, moves: Buffer, first: int) -> Any:
    """The rows that `_describe` kept, with a column for each of the users' features."""
    end = Board.replay(weights.game, "", Board(weights.game).line(moves))
    quiet = [it for it in list(end.lineage())[::-1][first:-1] if it.inner.is_quiet()]
    columns = np.array(own_values(quiet, weights), float).reshape(len(quiet), len(weights.own))
    return np.hstack([features, columns])


def unit_weights(weights: Weights) -> WeightedSum:
    """What `read_features` needs: the same features, with every weight 0."""
    return replace(weights, values=dict.fromkeys(weights.values, 0)).evaluator()


@compiled
def read_features(position: Position, units: WeightedSum, values: Any) -> None:
    for feature in range(len(values)):
        # With one weight of 1 and the rest 0, the score is that feature's value.
        units.weights[feature] = 1
        values[feature] = units.judge(position)
        units.weights[feature] = 0


@inline
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(min(-x, 50.0)))


@compiled
def fill_targets(
    scores: Buffer, result: float, scale: float, foresight: float, first: int, targets: Any
) -> None:
    """Work back from the end. `result` is the first player's, and each target the mover's."""
    target = 1 - result if len(targets) & 1 else result
    for ply in range(len(targets) - 1, first - 1, -1):
        score = scores[ply]
        target = foresight * (1 - target) + (1 - foresight) * logistic(score / scale)
        if is_decisive(score) and foresight < 1:
            delay = HASTE * plies_to_end(score)
            target = 1 - delay if score > 0 else delay
        targets[ply] = target


@compiled
def _describe(
    position: Position,
    moves: Buffer,
    first: int,
    units: WeightedSum,
    features: Any,
    positions: Any,
    targets: Any,
) -> int:
    """Keep a row for each quiet position after the opening, and return how many."""
    rows = 0
    for ply, move in enumerate(moves):
        if ply >= first and position.is_quiet():
            read_features(position, units, features[rows])
            for index, word in enumerate(position):  # type: ignore[arg-type, var-annotated]
                positions[rows, index] = word
            targets[rows] = targets[ply]
            rows += 1
        position = position.play(move)
    return rows
