"""Hill climbing, and with a beam wider than one, local beam search."""

from random import Random
from typing import Literal

from search.training.tuning.optimizer import Details, Optimizer, Options, option
from search.training.tuning.space import Point

SHRINK = 0.85
GROW = 1.15
SMALLEST_STEP = 0.2
"""As a share of the first. When no neighbor this near is better, it is a local optimum."""


class HillOptions(Options):
    move: Literal["best", "first"] = option(
        "best", "Take the best neighbor, or the first better one."
    )
    beam: int = option(1, "How many points are kept. Above 1 this is local beam search.", 1, 20)
    neighbors: int = option(6, "Neighbors tried for each point kept.", 1, 100)
    step: float = option(0.8, "How far away the neighbors are at first.", 0.001, 100)
    pairs: int = option(40, "Pairs of games in each comparison.", 1, 5000)


class HillClimbing(Optimizer[HillOptions]):
    title = "Hill climbing"
    summary = "Moves to a better neighbor until there is none, and then restarts nearby."
    options_type = HillOptions
    usual_iterations = 70

    def begin(self) -> None:
        self.beam, self.size, self.restarts = [self.best], self._options.step, 0

    def step(self, iteration: int, rng: Random) -> Details:
        options, leader = self._options, self.beam[0]
        neighbors = [
            self.nudged(it, self.size, rng) for it in self.beam for _ in range(options.neighbors)
        ]
        ranked = self._ranked([*self.beam[1:], *neighbors], leader, rng.getrandbits(60))
        if ranked[0] is not leader and self.beats(ranked[0], leader, options.pairs, rng):
            self.size = min(self.size * GROW, options.step)
            if not self.restarts or self.beats(ranked[0], self.best, 2 * options.pairs, rng):
                self.best = ranked[0]
        else:
            ranked = [leader, *(it for it in ranked if it is not leader)]
            self.size *= SHRINK
        self.beam = ranked[: options.beam]

        if self.size < SMALLEST_STEP * options.step:
            self.beam, self.size = [self.nudged(self.best, options.step, rng)], options.step
            self.restarts += 1
        return {"step size": self.size, "restarts": self.restarts}

    def _ranked(self, rivals: list[Point], leader: Point, seed: int) -> list[Point]:
        """Best first, by their scores against the leader."""
        scored = [(0.5, leader)]
        for batch in [rivals] if self._options.move == "best" else [[it] for it in rivals]:
            scores = self._problem.scores([(it, leader) for it in batch], self._options.pairs, seed)
            scored += zip(scores, batch, strict=True)
            if max(scores) > 0.5:
                break
        return [point for _, point in sorted(scored, key=lambda it: -it[0])]
