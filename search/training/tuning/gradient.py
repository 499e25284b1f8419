"""Stochastic gradient descent on self-play results (Texel's method)."""

from random import Random

import numpy as np

from search.training.tuning.optimizer import Details, Optimizer, Options, option
from search.training.tuning.regression import NoExtra, descend

HELD_OUT = 8
"""One game in this many is never learned from. Positions of one game are too alike to be split."""


class GradientOptions(Options):
    games: int = option(400, "New self-play games in each iteration.", HELD_OUT, 20_000)
    rate: float = option(0.5, "The size of the first steps.", 0.0001, 100)
    foresight: float = option(
        0.9, "1 learns from results alone; less also trusts the next searches.", 0, 1
    )


class Gradient(Optimizer[GradientOptions]):
    title = "Gradient descent"
    summary = "Fits the weights so that a position's score predicts the result of its game."
    options_type = GradientOptions
    usual_iterations = 25
    normalizes = False

    def begin(self) -> None:
        # AdaGrad's sums of squared gradients. Stored checkpoints know them by this name.
        self.slopes = [0.0] * (len(self.best) + 2)
        # Being the one to move is worth something. Unless that is learned too, and then left out,
        # it is credited to the features that happen to go with it.
        self.tempo = 0.0

    def step(self, iteration: int, rng: Random) -> Details:
        options = self._options
        features, targets, games = self._problem.examples(
            self.best, options.games, options.foresight, rng.getrandbits(60)
        )
        rows = np.random.default_rng(rng.getrandbits(60)).permutation(len(targets))
        is_held_out = games[rows] % HELD_OUT == 0
        features = np.column_stack([features, np.ones(len(targets))])
        weights, squares = np.array([*self.best, 1.0, self.tempo]), np.array(self.slopes)
        rates = np.array([options.rate] * len(self.best) + [0.0, options.rate])

        def loss(chosen: np.ndarray, learns: bool) -> float:
            return descend(features, targets, chosen, weights, rates, squares, NoExtra(), learns)

        loss(rows[~is_held_out], learns=True)
        *self.best, _, self.tempo = weights.tolist()
        self.slopes = squares.tolist()
        return {
            "training loss": loss(rows[~is_held_out], False),
            "held-out loss": loss(rows[is_held_out], False),
        }
