"""A genetic algorithm. An individual is a point, and each weight is one of its genes."""

import statistics
from random import Random
from typing import Literal

from search.core.errors import SettingError
from search.training.tuning.optimizer import Details, Optimizer, Options, average, option
from search.training.tuning.space import Point

TOURNAMENT_SIZE = 3


class GeneticOptions(Options):
    population: int = option(24, "Individuals in each generation.", 2, 500)
    selection: Literal["tournament", "roulette", "rank"] = option(
        "tournament", "How parents are chosen."
    )
    crossover: float = option(0.9, "The chance that a child mixes two parents.", 0, 1)
    mutation_rate: float = option(0.3, "The chance that a gene mutates.", 0, 1)
    mutation: Literal["nudge", "random", "average"] = option(
        "nudge", "A gene shifts, is drawn anew, or becomes its parents' mean."
    )
    step: float = option(1.0, "The size of a nudge.", 0.001, 100)
    elites: int = option(2, "How many of the fittest pass on unchanged.", 0, 500)
    pairs: int = option(20, "Pairs of games that measure an individual's fitness.", 1, 5000)

    def check_together(self) -> None:
        if self.elites >= self.population:
            raise SettingError(
                f"elites ({self.elites}) must be fewer than the population ({self.population}), "
                "or no child is bred."
            )


def select(fitness: list[float], method: str, rng: Random) -> int:
    """The index of one parent."""
    everyone = range(len(fitness))
    if method == "tournament":
        return max(rng.choices(everyone, k=TOURNAMENT_SIZE), key=fitness.__getitem__)
    if method == "rank":
        shares = [1.0 + sum(other < it for other in fitness) for it in fitness]
    else:
        # A roulette wheel can have no slice below zero.
        shares = [it - min(fitness) + 1e-9 for it in fitness]
    return rng.choices(everyone, shares)[0]


class Genetic(Optimizer[GeneticOptions]):
    title = "Genetic algorithm"
    summary = "Breeds the fitter members of a population, with crossover and mutation."
    options_type = GeneticOptions
    usual_iterations = 40

    def begin(self) -> None:
        self.population: list[Point] = []

    def step(self, iteration: int, rng: Random) -> Details:
        options = self._options
        population = self.population or [
            self.nudged(self.best, options.step, rng) for _ in range(options.population)
        ]
        pairings = [(it, self.best) for it in population]
        fitness = self._problem.scores(pairings, options.pairs, rng.getrandbits(60))
        ranked = [it for _, it in sorted(zip(fitness, population, strict=True), reverse=True)]

        # The fittest individual is mostly the luckiest. The mean of the better half is not.
        challenger = self._problem.normalized(average(ranked[: len(ranked) // 2]))
        if self.beats(challenger, self.best, 3 * options.pairs, rng):
            self.best = challenger

        self.population = ranked[: options.elites]
        while len(self.population) < options.population:
            mother, father = (population[select(fitness, options.selection, rng)] for _ in range(2))
            self.population.append(self._problem.normalized(self.child(mother, father, rng)))
        spread = statistics.fmean(map(statistics.pstdev, zip(*population, strict=True)))
        return {"population spread": spread}

    def child(self, mother: Point, father: Point, rng: Random) -> Point:
        options = self._options
        is_crossed = len(mother) > 1 and rng.random() < options.crossover
        cut = rng.randrange(1, len(mother)) if is_crossed else len(mother)
        genes = mother[:cut] + father[cut:]
        for index, gene in enumerate(genes):
            if rng.random() < options.mutation_rate:
                genes[index] = {
                    "nudge": gene + rng.gauss(0, options.step),
                    "random": self._problem.start[index] + rng.uniform(-4, 4) * options.step,
                    "average": (mother[index] + father[index]) / 2,
                }[options.mutation]
        return genes
