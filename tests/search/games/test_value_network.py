"""The checkers value network: its integers, its training, and its place among the weights."""

import json
from dataclasses import replace

import numpy as np
from click.testing import CliRunner

from search import Board
from search.evaluation.files import to_document
from search.evaluation.weights import presets
from search.games.checkers.value_network import fitting, training
from search.games.checkers.value_network.examples import Examples
from search.games.checkers.value_network.layers import SIZE, network_score
from search.tuning.run import Tuning
from search.tuning.space import Space
from webapp.cli.value_network import value_network


def random_boards():
    rng, found = np.random.default_rng(1), []
    for _ in range(25):
        board = Board("checkers")
        while not board.outcome and len(board.moves) < 60:
            found.append(board.inner[:3])
            board = board.play(str(rng.choice(board.legal_moves())))
    return np.array(found)


def test_fitting_finds_a_lead_in_pieces_and_the_integers_keep_what_it_found():
    boards = random_boards()
    lead = np.bitwise_count(boards[:, 0]).astype(np.float32) - np.bitwise_count(boards[:, 1])
    examples = Examples(boards, -lead / 4, 1 / (1 + np.exp(-lead / 4)))
    rng = np.random.default_rng(2)
    numbers = fitting.untrained(rng)
    fitting.fit(numbers, examples, 300, rng)
    layers = fitting.layers_in(numbers)
    outputs, table = fitting.forward(layers, boards)[2], layers.table(60)
    assert np.abs(outputs - lead / 2).mean() < 0.1 < np.abs(lead / 2).mean()
    points = [network_score(table.ctypes.data, *it) for it in boards[::10].tolist()]
    assert np.abs(points - 60 * outputs[::10]).mean() < 2


def test_an_interrupted_training_goes_on_to_the_same_network(tmp_path, monkeypatch):
    played, play = [], training.play_examples
    monkeypatch.setattr(training, "play_examples", lambda *it: played.append(it) or play(*it))

    def run(folder):
        options = ["--out", str(folder), "--generations", "2", "--games", "4", "--json"]
        lines = CliRunner().invoke(value_network, options, catch_exceptions=False).stdout
        assert [json.loads(it)["generation"] for it in lines.splitlines()] == [1, 2]
        assert [it.name for it in folder.iterdir()] == ["value_network.npz"]
        return np.load(folder / "value_network.npz")["table"]

    (whole := tmp_path / "whole").mkdir()
    (kept := tmp_path / "resumed" / "value_network-1-4.checkpoint").mkdir(parents=True)
    next(training.train(2, 4, 1, 1, kept))
    resumed = run(kept.parent)
    assert len(played) == 2
    assert resumed.shape == (SIZE,)
    assert (resumed == run(whole)).all()


def test_the_network_counts_only_in_its_own_preset():
    default, with_network = (presets("checkers")[it].values for it in ("default", "with-network"))
    assert default["value_network"] == 0
    assert with_network == {**default, "value_network": 1}


def test_a_run_stored_without_the_feature_can_go_on():
    default = presets("checkers")["default"]
    plan, document = Tuning("spsa", default, 1), to_document(default)
    del document["weights"]["value_network"]
    assert not Tuning.from_json(plan.to_json() | {"start": document}).differences(plan)
    assert replace(plan, start=default.changed({"men": 1})).differences(plan)
    assert list(Space.around(default, 100, [], False).steps) == list(document["weights"])
