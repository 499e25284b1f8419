"""Simultaneous perturbation stochastic approximation (Spall).

Push every weight up or down at random, and play that against its opposite. The result is a very
noisy gradient for all the weights at once, and many of them average to the true one.
"""

from random import Random

from search.training.tuning.optimizer import Details, Optimizer, Options, option

ALPHA = 0.602
GAMMA = 0.101


class SpsaOptions(Options):
    perturbation: float = option(1.0, "How far each weight is pushed at first (c).", 0.001, 100)
    rate: float = option(1.5, "The size of the first steps (a).", 0.001, 100)
    pairs: int = option(8, "Pairs of games for each perturbation.", 1, 5000)
    perturbations: int = option(8, "Perturbations played side by side in each iteration.", 1, 500)


class Spsa(Optimizer[SpsaOptions]):
    title = "SPSA"
    summary = "Pushes all the weights at once, both ways, and steps toward the winner."
    options_type = SpsaOptions
    usual_iterations = 250

    def step(self, iteration: int, rng: Random) -> Details:
        options, stability = self._options, self._iterations / 10
        rate = options.rate * ((stability + 1) / (stability + iteration)) ** ALPHA
        size = options.perturbation / iteration**GAMMA
        signs = [[rng.choice((-1, 1)) for _ in self.best] for _ in range(options.perturbations)]
        pairings = [(self._pushed(it, size), self._pushed(it, -size)) for it in signs]
        scores = self._problem.scores(pairings, options.pairs, rng.getrandbits(60))
        for direction, score in zip(signs, scores, strict=True):
            self.best = self._pushed(direction, rate * (score - 0.5) / size)
        self.best = self._problem.normalized(self.best)
        return {"perturbation": size, "rate": rate}

    def _pushed(self, signs: list[int], distance: float) -> list[float]:
        return [x + distance * sign for x, sign in zip(self.best, signs, strict=True)]
