"""Each feature has the value that its description gives it."""

import functools

import pytest

from search import Board, explain, load_weights
from search.core.catalog import GAMES
from tests.support.boards import random_game
from tests.support.features import feature_values

zero_weights = functools.cache(lambda game: load_weights("zero", game))


def explained(board):
    return {it.feature: it.value for it in explain(board, zero_weights(board.game.name))}


@pytest.mark.slow
def test_every_feature_has_a_reference_and_agrees_with_it(game):
    names, counted = {it.name for it in GAMES[game].features}, set()
    assert set(feature_values(Board(game))) == names, "add it in tests/support/features"
    for board in (it for seed in range(40) for it in random_game(game, seed)[:-1]):
        expected = feature_values(board)
        assert explained(board) == expected, board
        counted |= {(name, value > 0) for name, value in expected.items() if value}
    assert counted == {(name, is_for_mover) for name in names for is_for_mover in (False, True)}


BY_EYE = [
    # x . o
    # . x .   O is to move, and has to stop 1-5-9.
    # . . .
    ("tic-tac-toe", "531", {"center": -1, "corners": 1 - 1, "threats": -1}),
    # . . . o o . .
    # . . * x x x *   Yellow (o) is to move, and Red has threats at the stars.
    (
        "connect-four",
        "44556",
        {"center": 1 - 1, "near_center": 1 - 1, "twos": 3 - 1, "threats": -2, "red_odd_threat": -1},
    ),
    # . o . . . . . .   32
    # x . . . . . . .   28, in the dog hole
    # . o . . . . . .   24
    # x . . . . . . .   20, cramping it
    # . . . X . . . .   15 is a king. Black (x) is to move, up the board.
    (
        "checkers",
        "B:W24,32:BK15,20,28",
        {"men": 2 - 2, "center_kings": 1, "trade_down": 19, "cramp": 1, "dog_hole": 1},
    ),
]


@pytest.mark.parametrize(("name", "position", "values"), BY_EYE)
def test_the_features_and_their_references_agree_with_a_count_by_eye(name, position, values):
    for found in (explained(Board(name, position)), feature_values(Board(name, position))):
        assert {it: found[it] for it in values} == values
