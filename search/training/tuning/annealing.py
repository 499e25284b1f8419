"""Simulated annealing: hill climbing that sometimes goes down, less and less often."""

import math
from random import Random

from search.training.tuning.optimizer import Details, Optimizer, Options, option

ITERATIONS_BETWEEN_CHALLENGES = 8


class AnnealingOptions(Options):
    temperature: float = option(0.03, "The first temperature, as a share of the points.", 1e-9, 100)
    cooling: float = option(0.985, "The temperature is multiplied by this each iteration.", 0.01, 1)
    step: float = option(0.6, "How far away a neighbor is.", 0.001, 100)
    pairs: int = option(60, "Pairs of games in each comparison.", 1, 5000)


def acceptance(gain: float, temperature: float) -> float:
    """The chance of moving: certain for a gain, and exp(ΔE/T) for a loss."""
    return 1.0 if gain >= 0 else math.exp(gain / max(temperature, 1e-300))


class Annealing(Optimizer[AnnealingOptions]):
    title = "Simulated annealing"
    summary = "Always takes a gain, and takes a loss with a chance that falls as it cools."
    options_type = AnnealingOptions
    usual_iterations = 240

    def begin(self) -> None:
        self.current, self.temperature = self.best, self._options.temperature

    def step(self, iteration: int, rng: Random) -> Details:
        options = self._options
        neighbor = self.nudged(self.current, options.step, rng)
        pairing = neighbor, self.current
        [score] = self._problem.scores([pairing], options.pairs, rng.getrandbits(60))
        is_taken = rng.random() < acceptance(score - 0.5, self.temperature)
        # Luck alone makes half of all neighbors look better, so a seeming gain is played again.
        if is_taken and (score <= 0.5 or self.beats(*pairing, options.pairs, rng)):
            self.current = neighbor

        # The answer is the best point seen, not the last.
        is_due = iteration % ITERATIONS_BETWEEN_CHALLENGES == 0 or iteration == self._iterations
        if is_due and self.beats(self.current, self.best, 2 * options.pairs, rng):
            self.best = self.current
        self.temperature *= options.cooling
        return {"temperature": self.temperature}
