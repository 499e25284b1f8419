"""Each optimizer on a problem whose optimum is known."""

import json
import math
from collections import Counter
from random import Random

import numpy as np
import pytest

from search import SettingError
from search.training.tuning.annealing import acceptance
from search.training.tuning.genetic import select
from search.training.tuning.run import METHODS

OPTIMUM = [3.0, -2.0, 0.0, 1.5]


class Bowl:
    """Strength falls with the distance from OPTIMUM, which is also the true value function."""

    start = (0.0,) * 4

    def normalized(self, point):
        return point

    def scores(self, pairings, pairs, seed):
        chance = Random(seed)
        leads = (
            math.dist(second, OPTIMUM) - math.dist(first, OPTIMUM) for first, second in pairings
        )
        return [1 / (1 + math.exp(-lead)) + chance.gauss(0, 0.3 / pairs**0.5) for lead in leads]

    def examples(self, point, games, foresight, seed):
        chance = np.random.default_rng(seed)
        features = np.c_[chance.normal(0, 0.3, (games, 4)), np.zeros(games)]
        results = chance.random(games) < 1 / (1 + np.exp(-features[:, :4] @ OPTIMUM))
        return features, results.astype(np.float32), np.arange(games)

    def on_worker(self, task, games):
        return task(self)

    def episode(self, learner, opponent, seed):
        chance = Random(seed)
        for _ in range(10):
            features = [chance.gauss(0, 1) for _ in OPTIMUM]
            td_error = sum(
                f * (true - own) for f, true, own in zip(features, OPTIMUM, learner, strict=True)
            )
            learner = yield features, td_error + chance.gauss(0, 1)
        return float(chance.random() < 0.5)


def optimizer(method, options=None):
    kind = METHODS[method]
    return kind(Bowl(), kind.options_type.of(options or {}), kind.usual_iterations)


def run(tuner, iterations):
    for iteration in iterations:
        tuner.step(iteration, Random(iteration))
    return tuner.best


@pytest.mark.parametrize(
    ("method", "options"),
    [
        *((method, {}) for method in METHODS),
        ("hill-climbing", {"move": "first"}),
        ("hill-climbing", {"beam": 3}),
        ("genetic", {"selection": "roulette"}),
        ("genetic", {"selection": "rank", "mutation": "random"}),
        ("genetic", {"mutation": "average", "step": 3, "population": 120}),
    ],
)
def test_it_finds_the_optimum(method, options):
    best = run(optimizer(method, options), range(1, METHODS[method].usual_iterations + 1))
    assert math.dist(best, OPTIMUM) < math.dist(Bowl.start, OPTIMUM) / 5


@pytest.mark.parametrize("method", METHODS)
def test_its_state_survives_json(method):
    whole, first, second = optimizer(method), optimizer(method), optimizer(method)
    run(first, range(1, 10))
    second.restore(json.loads(json.dumps(first.state())))
    assert run(second, range(10, 20)) == run(whole, range(1, 20))


def test_hill_climbing_restarts_at_a_local_optimum():
    tuner = optimizer("hill-climbing")
    run(tuner, range(1, 150))
    assert tuner.restarts > 0


def test_annealing_takes_a_loss_with_the_boltzmann_chance():
    assert (acceptance(0.1, 0.5), acceptance(-1, 2)) == (1, pytest.approx(math.exp(-0.5)))


@pytest.mark.parametrize(
    ("method", "shares"),
    [
        ("roulette", [0, 1 / 4, 3 / 4]),
        ("rank", [1 / 6, 2 / 6, 3 / 6]),
        ("tournament", [1 / 27, 7 / 27, 19 / 27]),
    ],
)
def test_selection_has_its_textbook_odds_even_with_negative_fitness(method, shares):
    chance = Random(1)
    drawn = Counter(select([-3.0, -2.0, 0.0], method, chance) for _ in range(6000))
    assert [drawn[index] / 6000 for index in range(3)] == pytest.approx(shares, abs=0.02)


def test_elites_pass_unchanged_and_a_rate_of_zero_mutates_nothing():
    tuner = optimizer("genetic", {"elites": 3, "mutation_rate": 0})
    run(tuner, [1])
    before = list(tuner.population)
    run(tuner, [2])
    assert all(it in before for it in tuner.population[:3])
    assert {gene for it in tuner.population for gene in it} <= {
        gene for it in before for gene in it
    }


@pytest.mark.parametrize(
    ("options", "words"),
    [({"cooling": 2}, "cooling"), ({"step": "x"}, "step"), ({"col": 1}, "'col'")],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(SettingError, match=words):
        optimizer("annealing", options)
