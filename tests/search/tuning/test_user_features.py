"""Tuning with a user's features, whose games are played outside the kernels."""

import json

import numpy as np
import pytest

from search import Engine, Weights
from search.evaluation.files import to_text
from search.training.tuning import run, space
from search.training.tuning.run import METHODS, Tuning
from search.training.tuning.samples import self_play
from search.training.tuning.space import Space
from tests.support.command import plyglass, refusal
from tests.support.loaded import FIRST_COLUMN, save
from tests.support.matches import Here

GAME = "tic-tac-toe"
MIDDLE = """
import search

@search.feature
def middle(board):
    return {"x": 1, "o": -1, ".": 0}[board.grid[1][1]] * (-1 if board.turn else 1)
"""
SMALL = {
    "hill-climbing": {"pairs": 1, "neighbors": 1},
    "annealing": {"pairs": 1},
    "genetic": {"pairs": 1, "population": 2, "elites": 1},
    "gradient": {"games": 8},
    "samuel": {"games": 2},
    "spsa": {"pairs": 1, "perturbations": 1},
}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return save(tmp_path_factory.mktemp("features"), "ana", MIDDLE)


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    """Around the tuning itself, a run plays games that are of no interest here."""
    monkeypatch.setattr(space, "SURVEY_GAMES", 4)
    monkeypatch.setattr(run, "FITNESS_PAIRS", 1)
    monkeypatch.setattr(run, "PLAIN_CONFIRMING_GAMES", 2)
    monkeypatch.setattr(run, "CONFIRMING_GAMES", 2)


def twins(file, weight):
    """The built-in feature `center` counts what `middle` does."""
    built_in = Weights.of(GAME, {"center": weight, "corners": 3})
    return built_in, built_in.with_code(file).changed({"center": 0, "middle": weight})


def test_a_users_feature_gives_the_examples_that_its_built_in_twin_does(file):
    quick, plain = (
        self_play(GAME, Engine(depth=2, weights=it), 1, 6, 0.5) for it in twins(file, 7)
    )
    assert np.array_equal(plain.positions, quick.positions)
    assert np.array_equal(plain.targets, quick.targets)
    assert np.array_equal(plain.features[:, -1], quick.features[:, 0])
    assert quick.features[:, 0].any()


def test_samuels_learner_is_told_the_same_of_both_twins(file):
    def told(weights, name):
        episode = Space(weights, 100, {name: 1.0}).episode([7.0], [7.0], 0)
        return [next(episode), episode.send([-20.0])]

    built_in, own = twins(file, 7)
    assert told(own, "middle") == told(built_in, "center")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tunes_a_users_feature(file, method):
    start = twins(file, 5)[1]
    locked = ("center", "corners", "threats")
    tuning = Tuning(method, start, 1, SMALL[method], locked, nodes=10, iterations=1)
    [end] = tuning.run(Here(), tuning.first_checkpoint())
    assert end.weights["features"]["middle"]["code"] == "ana"
    assert len(end.state["best"]) == 1
    assert end.games > 0


@pytest.mark.slow
def test_the_command_tunes_a_files_features(file, tmp_path):
    out = tmp_path / "tuned.json"
    command = ["tune", GAME, "--method", "gradient", "--set", "games=8", "--out", out, "--seed", 2]
    command += ["--start", "zero", "--iterations", 1, "--nodes", 10, "--workers", 1]
    assert plyglass(*command, "--code", file).status == 0
    tuned = json.loads(out.read_text())["weights"]
    assert tuned["middle"] == tuned["center"] != 0
    assert "@search.feature" in refusal(*command, "--code", save(tmp_path, "ben", FIRST_COLUMN))


def test_a_users_feature_is_tuned_though_its_weight_is_the_largest(file):
    tuning = Tuning("spsa", twins(file, 300)[1], 1, SMALL["spsa"], nodes=10, iterations=1)
    [end] = tuning.run(Here(), tuning.first_checkpoint())
    assert len(end.state["best"]) == len(end.weights["weights"])
    assert end.weights["weights"]["middle"] < 100


@pytest.mark.slow
def test_the_command_leaves_out_a_feature_with_no_weight_and_no_file(file, tmp_path):
    (start := tmp_path / "start.json").write_text(to_text(twins(file, 0)[1]).replace("ana", "gone"))
    command = ["tune", GAME, "--method", "gradient", "--set", "games=8", "--start", start, "--json"]
    command += ["--out", tmp_path / "out.json", "--iterations", 1, "--workers", 1]
    *_, match = plyglass(*command).records
    assert sum(match["pairs"]) > 0
    assert "middle" not in (tmp_path / "out.json").read_text()
