"""The checkers value network: its integers, its training, and its place among the weights."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from search import Board, Engine
from search.engine.explanation import static_score
from search.evaluation.files import load_weights, to_document
from search.evaluation.weights import presets
from search.games.checkers.value_network import fitting, training
from search.games.checkers.value_network.examples import Examples
from search.games.checkers.value_network.inputs import FACTS, input_of
from search.games.checkers.value_network.layers import SIZE, network_score
from search.training.generations import TrainingRun
from search.training.tuning.space import Space
from webapp.cli.learned_features import value_network
from webapp.engines import find_weights

PRESETS = presets("checkers")


def random_boards():
    rng, found = np.random.default_rng(1), []
    for _ in range(12):
        board = Board("checkers")
        while not board.outcome and len(board.moves) < 60:
            found.append(board.inner[:3])
            board = board.play(str(rng.choice(board.legal_moves())))
    return found


@pytest.mark.slow
def test_fitting_finds_a_lead_in_pieces_and_the_integers_keep_what_it_found():
    boards = random_boards()
    inputs = np.array([[input_of(it, *board) for it in range(FACTS)] for board in boards], np.int16)
    lead = np.array([own.bit_count() - other.bit_count() for own, other, _ in boards], np.float32)
    rng = np.random.default_rng(2)
    numbers = fitting.untrained(rng)
    fitting.fit(numbers, Examples(inputs, -lead / 4, 1 / (1 + np.exp(-lead / 4))), 200, rng)
    layers = fitting.layers_in(numbers)
    outputs, table = fitting.forward(layers, inputs)[-1], layers.table(60)
    assert np.abs(outputs - lead / 2).mean() < 0.1 < np.abs(lead / 2).mean()
    points = [network_score(table.ctypes.data, *it) for it in boards[::10]]
    assert np.abs(points - 60 * outputs[::10]).mean() < 2


@pytest.mark.slow
def test_an_interrupted_training_goes_on_to_the_same_network(tmp_path, monkeypatch):
    played, play = [], training.play_examples
    monkeypatch.setattr(training, "play_examples", lambda *it: played.append(it) or play(*it))
    # Before 2.2, NumPy takes every keyword for an array to save.
    save = np.savez_compressed
    monkeypatch.setattr(
        np, "savez_compressed", lambda file, **arrays: save(file, allow_pickle=False, **arrays)
    )

    def run(folder):
        options = ["--out", str(folder), "--generations", "2", "--games", "4", "--json"]
        lines = CliRunner().invoke(value_network, options, catch_exceptions=False).stdout
        assert [json.loads(it)["generation"] for it in lines.splitlines()] == [1, 2]
        assert {it.name for it in folder.iterdir()} == {"value_network.npz", "default.json"}
        return np.load(folder / "value_network.npz")["table"]

    (whole := tmp_path / "whole").mkdir()
    (kept := tmp_path / "resumed" / "value_network-1-4.checkpoint").mkdir(parents=True)
    next(training.train(TrainingRun(2, 4, np.random.default_rng(1), 1, kept)))
    resumed = run(kept.parent)
    assert len(played) == 2
    assert resumed.shape == (SIZE,)
    assert (resumed == run(whole)).all()
    learned = load_weights(whole / "default.json", "checkers").values
    assert (learned["value_network"], learned["patterns"]) == (1, 0)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_search_scores_by_the_network_whether_compiled_or_not(compiled):
    board = Board("checkers", "B:W17,19,21,22,25,26,K7:B1,6,9,10,11,12,K32")
    found = Engine(compiled, depth=1, quiescence=False).choose(board)
    scores = [-static_score(board.play(it), PRESETS["default"]) for it in board.legal_moves()]
    assert found.score == max(scores)


def test_the_top_level_judges_by_the_network():
    assert Engine(level=10).weights("checkers").values["value_network"] == 1


def test_optimizers_move_only_the_weights_that_a_stored_run_has():
    stored = to_document(PRESETS["patterns"])["weights"]
    del stored["value_network"]
    assert list(Space.around(PRESETS["patterns"], 100, [], False).steps) == list(stored)


def test_a_painted_feature_from_before_the_network_keeps_its_cells_and_its_weight():
    features = {
        "Value network": {"cells": [1, 2], "piece": "man"},
        "my_value_network": {"cells": [3], "piece": "king"},
    }
    document = {"weights": {"value_network": 7, "my_value_network": 3}, "features": features}
    weights = load_weights(document, "checkers")
    used = {name: it for name, it in weights.values.items() if it}
    assert used == {"my_my_value_network": 7, "my_value_network": 3}
    assert weights.painted["my_my_value_network"].cells == (1, 2)


def test_a_set_saved_as_patterns_before_that_preset_keeps_its_name():
    own = PRESETS["material"].changed({}, "Patterns")
    assert find_weights("patterns", "checkers", lambda game: [own]) == own
    assert find_weights("patterns", "checkers", lambda game: []) == PRESETS["patterns"]
