"""Weights as the points that optimizers move."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from search.arena.openings import openings
from search.core.game import find_game
from search.engine.board import Board
from search.engine.engine import Engine
from search.evaluation.weights import MAX_WEIGHT, Weights, find_feature
from search.tuning.games import games_between, own_values
from search.tuning.optimizer import Episode, Point
from search.tuning.samples import PATIENCE, read_features, self_play, unit_weights

UNITS_PER_SCALE = 10
RADIUS = 6.0
"""When no locked weight holds the scale, points are kept at this distance from zero."""
LEAST_SPREAD = 0.5
SURVEY_GAMES = 60
CERTAINTY = 3.0
"""To Samuel's learner, no value is beyond this many times the scale."""


def untuned(weights: Weights) -> set[str]:
    """The features whose weights no optimizer moves."""
    return {it.name for it in find_game(weights.game).features if not it.is_tuned}


@dataclass(frozen=True)
class Space:
    base: Weights
    nodes: int
    steps: dict[str, float]
    """For each unlocked feature, the weight that one unit of a point stands for."""

    @classmethod
    def around(cls, base: Weights, nodes: int, locked: Collection[str], pins_scale: bool) -> Self:
        fixed = {find_feature(base.values, name) for name in locked} | untuned(base)
        # A user's feature that will never count would only slow every game.
        unusable = base.own.keys() & {*fixed, *base.missing()}
        base = base.repainted({name: None for name in unusable if not base.values[name]})
        fixed &= base.values.keys()
        survey = self_play(base.game, Engine(nodes=100, weights=base), 0, SURVEY_GAMES, 1).features
        spreads = dict(
            zip(base.values, np.sqrt((survey.astype(float) ** 2).mean(0)).tolist(), strict=True)
        )
        free = [name for name in base.values if name not in fixed]
        if pins_scale and len(free) > 1 and not any(base.values[name] for name in fixed):
            sway = {name: abs(base.values[name]) * spreads[name] for name in free}
            anchor = next(name for name in free if 2 * sway[name] >= max(sway.values()))
            free = [name for name in free if name != anchor or not sway[anchor]]
        unit = base.scale / UNITS_PER_SCALE
        return cls(base, nodes, {name: unit / max(spreads[name], LEAST_SPREAD) for name in free})

    @property
    def start(self) -> Point:
        return [self.base.values[name] / step for name, step in self.steps.items()]

    def pinned(self, point: Point) -> Point:
        is_anchored = any(it for name, it in self.base.values.items() if name not in self.steps)
        length = math.hypot(*point)
        return point if is_anchored or not length else [x * RADIUS / length for x in point]

    def weights(self, point: Point) -> Weights:
        moved = {
            name: round(max(-MAX_WEIGHT, min(x * step, MAX_WEIGHT)), 2) + 0.0
            for x, (name, step) in zip(point, self.steps.items(), strict=True)
        }
        return replace(self.base, values={**self.base.values, **moved})

    def engine(self, point: Point) -> Engine:
        return Engine(nodes=self.nodes, weights=self.weights(point))

    def episode(self, learner: Point, opponent: Point, seed: int) -> Episode:
        game, unit, color = self.base.game, self.base.scale / UNITS_PER_SCALE, seed & 1
        # After an odd number of plies the mover looks better, and the learner would learn that.
        depth = 2 * max(1, round(math.log10(self.nodes) - 0.5))
        x, y = (Engine(depth=depth, weights=self.weights(it)) for it in (learner, opponent))
        player, codes = games_between(game, x, y), list[int]()
        units = unit_weights(self.base)
        counted = np.zeros(len(self.base.values) - len(self.base.own), np.int16)
        places = [list(self.base.values).index(name) for name in self.steps]
        scaling = np.array(list(self.steps.values())) / unit
        weights = np.array(list(self.weights(learner).values.values()))
        limit, position = CERTAINTY * self.base.scale, Board(game).inner
        opening = next(openings(game, seed, "training", longer=seed % 5))
        for ply, move in enumerate(player.play_slowly(opening, bool(color), PATIENCE)):
            if ply >= len(opening) and position.side_to_move() == color and position.is_quiet():
                read_features(position, units, counted)
                values = np.append(counted, self._own_values(codes))
                backed_up, static = (
                    max(-limit, min(it, limit))
                    for it in (player.scores[ply] / 100, weights @ values)
                )
                point = yield (values[places] * scaling).tolist(), float(backed_up - static) / unit
                weights[places] = np.clip(np.array(point) * scaling * unit, -MAX_WEIGHT, MAX_WEIGHT)
                learned = dict(zip(self.base.values, weights.tolist(), strict=True))
                player.reweigh(replace(self.base, values=learned))
            position = position.play(move)
            codes.append(move)
        return 0.5 if position.winner() < 0 else float(position.winner() == color)

    def _own_values(self, codes: list[int]) -> list[int]:
        if not self.base.own:
            return []
        board = Board.replay(self.base.game, "", Board(self.base.game).line(codes))
        return own_values([board], self.base)[0]
