"""Features marked `compiled=True`, as searches, matches and tuning use them."""

import random

import numpy as np
import pytest

import search
from search import Board, CodeError, Engine, Weights, explain
from search.arena.openings import openings
from search.arena.players import Player
from search.arena.referee import Batch, play_pairs
from search.core.catalog import GAMES
from search.evaluation.linking import layout_of
from search.training.tuning.samples import self_play
from search.training.tuning.space import Space
from tests.support.data import PROJECT
from tests.support.loaded import save

GAME = "tic-tac-toe"
SOURCE = """
import search

@search.feature(compiled=True)
def middle(cells):
    value = cells[1, 1]
    cells[:] = 5
    return value

@search.feature(compiled=True)
def four_corners(cells):
    return cells[0, 0] + cells[0, 2] + cells[2, 0] + cells[2, 2]

@search.feature
def plain_middle(board):
    return {"x": 1, "o": -1, ".": 0}[board.grid[1][1]] * (-1 if board.turn else 1)

@search.feature(compiled=True)
def moody(cells):
    if cells[0, 0] and cells[0, 1]:
        return cells[0, 2 + abs(cells[0, 0])]
    if cells[2, 0] and cells[2, 1]:
        return 10**18
    return 10**9 * cells[1, 1]

@search.feature(compiled=True)
def stuck(cells):
    while cells[1, 1]: cells[0, 0] += 1
    return 0

@search.feature(compiled=True)
def sorts(cells):
    import heapq
    return 0

@search.feature(compiled=True)
def adds_booleans(cells):
    return (cells[0, 0] == 0) + (cells[0, 1] == 0)

search.usercode.linked.SECONDS_FOR_A_NODE = 0.5  # In the child alone. It keeps a test short.
search.usercode.compiled.POSITIONS_TO_COMPARE = 0  # As if each fault were too rare for them.
"""
BUILT_IN = Weights.of(GAME, {"center": 7, "corners": 3})


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return save(tmp_path_factory.mktemp("compiled"), "ana", SOURCE)


def weights(file, **values):
    return Weights.of(GAME, values, features={it: {"code": "ana"} for it in values}, code=file)


@pytest.mark.parametrize("game", GAMES)
def test_cells_show_the_board_as_the_side_to_move_sees_it(game):
    board, rng, seen = Board(game), random.Random(1), set()
    while not board.outcome:
        worth = dict(zip("oOxX." if board.turn else "xXoO.", (1, 2, -1, -2, 0), strict=True))
        expected = np.array([[worth[it] for it in row] for row in board.grid])
        if game == "checkers" and board.turn:
            expected = expected[::-1, ::-1]
        assert np.array_equal(layout_of(board.game).cells_of(board.inner.own_view()), expected)
        seen |= set(expected.flat)
        board = board.play(rng.choice(board.legal_moves()))
    assert seen == ({-2, -1, 0, 1, 2} if game == "checkers" else {-1, 0, 1})


@pytest.mark.parametrize("middle", ["middle", "plain_middle"])
def test_a_search_scores_as_with_the_built_in_twins(file, middle):
    def scores(weights):
        info = Engine(depth=3, lines=9, weights=weights).choose(Board(GAME, "2"))
        return {it.move: it.score for it in info.candidates}

    own = scores(weights(file, **{middle: 7, "four_corners": 3}))
    assert own == scores(BUILT_IN)
    assert len(set(own.values())) > 2


def test_a_debugger_gets_the_plain_function(tmp_path):
    # No compiler would take it.
    source = "import search\n@search.feature(compiled=True)\ndef middle(c): return eval('c[1, 1]')"
    engine = Engine(False, depth=1, weights=weights(save(tmp_path, "ana", source), middle=7))
    assert engine.choose(Board(GAME)).score == 7


def test_explain_gives_the_value_for_the_side_to_move(file):
    terms = explain(Board(GAME, "519"), weights(file, middle=2, four_corners=1))
    assert [(it.feature, it.value) for it in terms[-2:]] == [("middle", -1), ("four_corners", 0)]


def test_explain_tells_when_machine_code_and_python_differ(file):
    with pytest.raises(CodeError, match="adds_booleans gives 1 in Python, but 2 when compiled"):
        explain(Board(GAME), weights(file, adds_booleans=1))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "return (cells[0, 0] == 1) + (cells[0, 1] == 1)",
            r'line 3: in position "\d+", odd gives 1 in Python, but 2 when compiled',
        ),
        (
            "if 0 in (cells[0, 0], cells[0, 1], cells[0, 2]): spare = 1\n    return spare",
            r'line 6: in position "\d{3,}", UnboundLocalError',
        ),
        ("return random.getrandbits(20)", r"odd gives \d+ in Python, but \d+ when compiled"),
    ],
)
def test_no_search_counts_machine_code_that_differs_from_python(tmp_path, body, message):
    source = (
        f"import random\nimport search\n@search.feature(compiled=True)\ndef odd(cells):\n    {body}"
    )
    with pytest.raises(CodeError, match=message):
        Engine(depth=1, weights=weights(save(tmp_path, "ana", source), odd=1)).choose(Board(GAME))


def pairs(first, **limit):
    players = (Player("", {"weights": it, **limit}) for it in (first, BUILT_IN))
    return play_pairs(Batch(GAME, tuple(players), [next(openings(GAME, 1, "any")), ()], 1))


def test_a_match_plays_the_games_of_the_built_in_twins(file):
    assert pairs(weights(file, middle=7, four_corners=3), depth=2) == pairs(BUILT_IN, depth=2)


def test_tuning_gets_the_examples_of_the_built_in_twins(file):
    own = weights(file, middle=7, four_corners=3)
    assert not own.has_plain_features()
    assert weights(file, middle=7, plain_middle=0).has_plain_features()
    ours = own.call(self_play, GAME, Engine(depth=2, weights=own), 1, 6, 0.5)
    theirs = self_play(GAME, Engine(depth=2, weights=BUILT_IN), 1, 6, 0.5)
    assert np.array_equal(ours.targets, theirs.targets)
    assert np.array_equal(ours.features[:, -2:], theirs.features[:, :2])
    assert theirs.features[:, :2].any()


def told(weights, name):
    episode = Space(weights, 100, {name: 1.0}).episode([7.0], [7.0], 0)
    return [next(episode), episode.send([-20.0])]


def test_samuels_learner_is_told_the_same_of_both_twins(file):
    own = weights(file, middle=7, four_corners=3)
    assert own.call(told, own, "middle") == told(BUILT_IN, "center")


@pytest.mark.parametrize(
    ("feature", "position", "message"),
    [
        ("moody", "1", "ana.py, line 20: IndexError: index 3 is out of bounds"),
        ("moody", "7", r"line 17: moody returned 1000000000000000000, which is beyond"),
        ("sorts", "", "line 32: sorts cannot be compiled: an import inside a function is not"),
    ],
)
def test_a_fault_names_its_line(file, feature, position, message):
    with pytest.raises(CodeError, match=message):
        Engine(depth=1, weights=weights(file, **{feature: 1})).choose(Board(GAME, position))


def test_the_largest_values_do_not_pass_for_a_win(file):
    info = Engine(depth=1, weights=weights(file, moody=10_000)).choose(Board(GAME))
    assert (info.move, info.score, info.proven) == ("5", 10**9, None)


def test_a_fault_in_a_match_forfeits_for_its_own_player(file):
    games = [it for pair in pairs(weights(file, moody=1), depth=3) for it in pair]
    assert all(it.forfeits.keys() == {0} and "ana.py, line" in it.termination for it in games)


def test_an_endless_loop_names_its_line_and_spoils_no_later_search(file):
    with pytest.raises(CodeError, match=r"line 27: .* endless loop"):
        Engine(depth=1, weights=weights(file, stuck=1)).choose(Board(GAME))
    assert Engine(depth=1, weights=weights(file, middle=1)).choose(Board(GAME)).move == "5"


def test_a_users_game_is_refused_in_words(file):
    engine = Engine(depth=1, code=file, weights={"middle": 1})
    with pytest.raises(CodeError, match="line 3: a compiled feature cannot be used in"):
        engine.choose(Board(str(PROJECT / "examples" / "connect_n.py")))


def test_the_decorator_takes_nothing_but_a_function():
    with pytest.raises(search.InputError, match="compiled=True"):
        search.feature(True)


def test_a_file_whose_features_have_no_weight_leaves_the_search_compiled(tmp_path):
    source = (
        "import search, search.usercode.players.kinds as kinds\n"
        "kinds.UserEvaluationRunner = None  # In the child alone: no search may be interpreted.\n"
        "@search.feature\ndef idle(board): return 1\n"
    )
    settings, board = {"depth": 4, "seed": 1}, Board(GAME)
    found = Engine(code=save(tmp_path, "idle", source), **settings).choose(board)
    assert found.candidates == Engine(**settings).choose(board).candidates
