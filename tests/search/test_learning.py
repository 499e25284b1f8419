"""The network, the search that it guides, and its training."""

import io
import re
import subprocess
import sys

import numpy as np
import pytest

from search import Board, Engine, SettingError
from search.core.catalog import GAMES
from search.core.position import legal_moves
from search.evaluation.networks import load_network, network_bytes, untrained_network
from search.training.self_play import training
from search.training.self_play.training import Recipe, train
from tests.support.boards import random_boards
from tests.support.command import plyglass, refusal
from tests.support.data import PROJECT, optional_module
from tests.support.matches import Here


@pytest.fixture
def fitting():
    """The one module that needs JAX."""
    return optional_module("search.training.self_play.fitting", needs=["jax", "optax"])


def test_the_shipped_network_is_small(game):
    assert (GAMES[game].folder / "network.npz").stat().st_size < 2e6


@pytest.mark.slow
def test_the_compiled_network_agrees_with_the_training_librarys(game, fitting):
    network = load_network("default", game)
    for board in random_boards(game, 15):
        inputs = fitting.inputs_of(
            np.array([board.state.planes()]), GAMES[game].network_spec.width
        ).reshape(1, -1)
        value, logits = (
            np.asarray(it[0], float) for it in fitting.forward(network, inputs.astype(np.float32))
        )
        odds = {
            board.line([it])[0]: np.exp(logits[board.state.move_slot(it) >> 1])
            for it in legal_moves(board.state)
        }
        info = Engine(algorithm="puct", rollouts=1).choose(board)
        assert {it.move: it.prior for it in info.candidates} == pytest.approx(
            {move: it / sum(odds.values()) for move, it in odds.items()}, abs=1e-4
        )
        for each in info.candidates:
            if not (each.visits or each.proven):
                assert each.chance == pytest.approx(
                    max(1 / (1 + np.exp(-value)) - 0.1, 0), abs=1e-4
                )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "position", "image"),
    [("connect-four", "112233", "776655"), ("tic-tac-toe", "125", "365")],
)
def test_a_symmetry_turns_the_planes_into_those_of_the_turned_game(game, position, image, fitting):
    spec = GAMES[game].network_spec
    planes, turned = (
        fitting.inputs_of(np.array([Board(game, it).state.planes()]), spec.width)
        for it in (position, image)
    )
    assert (planes[:, :, spec.symmetries[0]] == turned).all()


def loses_to_minimax(network):
    """Whether any perfect line of the opponent's, with either color, beats the network."""
    engine, perfect = (
        Engine(algorithm="puct", rollouts=25, network=network),
        Engine(algorithm="minimax", depth=9, lines=9, weights="zero"),
    )

    def loses(board, seat):
        if board.outcome:
            return board.outcome.winner == 1 - seat
        if board.turn == seat:
            return loses(board.play(engine.choose(board).move), seat)
        best, *others = perfect.choose(board).candidates
        equal = [it for it in others if (it.proven or "draw") == (best.proven or "draw")]
        return any(loses(board.play(it.move), seat) for it in [best, *equal])

    return any(loses(Board("tic-tac-toe"), seat) for seat in (0, 1))


@pytest.mark.slow
@pytest.mark.usefixtures("fitting")
def test_tic_tac_toe_is_learned_from_nothing(tmp_path, workers):
    recipe = Recipe("tic-tac-toe", seed=1, games=1000, rollouts=50)
    assert loses_to_minimax(untrained_network(recipe.game, recipe.lower, recipe.upper, recipe.seed))
    assert len(list(train(recipe, 5, tmp_path, workers))) == 5
    assert not loses_to_minimax(tmp_path / "network.npz")


def test_the_shipped_tic_tac_toe_network_never_loses():
    assert not loses_to_minimax("default")


@pytest.mark.slow
@pytest.mark.usefixtures("fitting")
def test_training_resumes_to_the_same_network(tmp_path, workers):
    recipe = Recipe("tic-tac-toe", seed=2, games=150, rollouts=20)
    list(train(recipe, 3, tmp_path / "whole", workers))
    list(train(recipe, 2, tmp_path / "broken", Here()))
    command = [
        "train",
        "tic-tac-toe",
        "--games",
        150,
        "--rollouts",
        20,
        "--generations",
        3,
        "--out",
        tmp_path / "broken",
    ]
    assert [it["generation"] for it in plyglass(*command, "--seed", 2, "--json").records] == [3]
    whole, broken = (
        load_network(tmp_path / it / "learner-3.npz", recipe.game) for it in ("whole", "broken")
    )
    assert all((one == other).all() for one, other in zip(whole, broken, strict=True))
    assert "another run, with seed 2; give" in refusal(*command, "--seed", 3)
    for name in ("lessons-3.npz", "learner-3.npz", "history.json"):
        path = tmp_path / "broken" / name
        path.write_bytes(path.read_bytes()[:300])
        assert re.search(f"{name}.* is damaged", refusal(*command, "--seed", 2))


def test_without_the_extra_training_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(training, "find_spec", lambda name: None)
    assert ".[train]" in refusal("train", "checkers")


def with_arrays(**changes):
    file = io.BytesIO()
    np.savez(file, **load_network("default", "checkers")._asdict() | changes)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (lambda: b"hello", "not a network"),
        (lambda: with_arrays()[:5000], "damaged"),
        (lambda: with_arrays()[:5000] + b"x" + with_arrays()[5001:], "damaged"),
        (lambda: network_bytes(load_network("default", "connect-four")), "do not fit Checkers"),
        (lambda: with_arrays(second=np.full((193, 96), np.nan)), "not numbers"),
        (lambda: with_arrays(first=np.array([print], object)), "not a usable network"),
    ],
)
def test_a_wrong_or_damaged_file_gets_a_clear_error(tmp_path, contents, words):
    (tmp_path / "net.npz").write_bytes(contents())
    with pytest.raises(SettingError, match=words):
        Engine(algorithm="puct", network=tmp_path / "net.npz").choose(Board("checkers"))


@pytest.mark.slow
def test_importing_the_package_loads_no_trainer():
    code = "import sys, search; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, text=True).split()
    assert "search.engine.engine" in loaded
    assert [it for it in loaded if re.match(r"search\..*(training|fitting|examples)", it)] == []
