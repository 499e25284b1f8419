"""Minimax, alpha-beta and quiescence."""

import pytest

from search import Board, Engine, load_weights
from search.core.catalog import GAMES
from tests.support import references
from tests.support.algorithms import SEARCHES
from tests.support.boards import follow, random_boards
from tests.support.data import reference_lines

TEXTBOOK = ["minimax", "alphabeta"]
KING_ENDING = "B:WK32,K27:BK1,K6"


def verdict(info):
    return info.score, info.proven, info.plies, info.move, info.depth


@pytest.mark.parametrize("quiescence", [True, False])
def test_both_searches_equal_a_plain_reference(game, quiescence):
    weights = load_weights("default", game)
    for board in random_boards(game, 14):
        expected = references.minimax(board, 3, weights, quiescence)
        for algorithm in TEXTBOOK:
            info = Engine(algorithm=algorithm, depth=3, quiescence=quiescence).choose(board)
            assert references.value_of(info) == expected, (board, algorithm)


def test_both_searches_equal_the_reference_where_positions_repeat():
    weights = load_weights("material", "checkers")
    shuffle = ["1-5", "32-28", "5-1", "28-32"]
    for plies in range(3, 8):
        board = follow(Board("checkers", "B:WK32,K29:BK1"), (shuffle * 2)[:plies])
        for algorithm in TEXTBOOK:
            info = Engine(algorithm=algorithm, depth=4, weights=weights).choose(board)
            assert references.value_of(info) == references.minimax(board, 4, weights, True)


@pytest.mark.parametrize("quiescence", [True, False])
@pytest.mark.parametrize("weights", ["default", "zero"])
@pytest.mark.slow
def test_alpha_beta_equals_minimax_in_deeper_searches(game, quiescence, weights):
    endings = random_boards(game, 30, KING_ENDING) if game == "checkers" else []
    for board in random_boards(game, 60) + endings:
        full, pruned = (
            Engine(algorithm=it, depth=6, quiescence=quiescence, weights=weights).choose(board)
            for it in TEXTBOOK
        )
        assert verdict(full) == verdict(pruned), board
        exact = {each.move: each for each in full.candidates}
        for each in pruned.candidates:
            if None not in (each.score, exact[each.move].score):
                assert each.score >= exact[each.move].score
                assert each.bound == "upper" or each.score == exact[each.move].score


def test_alpha_beta_visits_a_small_share_of_the_tree():
    full, pruned = (Engine(algorithm=it, depth=8).choose(Board("checkers")) for it in TEXTBOOK)
    assert pruned.nodes * 20 < full.nodes


def test_minimax_visits_every_node_of_every_iteration():
    info = Engine(algorithm="minimax", depth=3, quiescence=False).choose(Board("connect-four"))
    assert info.nodes == (1 + 7) + (1 + 7 + 49) + (1 + 7 + 49 + 343)


@pytest.mark.parametrize("algorithm", TEXTBOOK)
def test_the_principal_variation_ends_in_the_position_that_gives_the_score(game, algorithm):
    weights = load_weights("default", game)
    for board in random_boards(game, 40):
        info = Engine(algorithm=algorithm, depth=5).choose(board)
        end = follow(board, info.pv)
        assert info.pv[0] == info.move
        if info.proven in ("win", "loss"):
            assert (len(info.pv), end.outcome.winner == board.turn) == (
                info.plies,
                info.proven == "win",
            )
        elif not info.proven:
            value = 0 if end.outcome else references.static_value(end, weights)
            assert round(100 * info.score) == value * (-1) ** len(info.pv)


def test_no_weights_outbid_a_win():
    greedy = {feature.name: -10_000 for feature in GAMES["connect-four"].features}
    info = Engine(depth=4, weights=greedy).choose(Board("connect-four", "445566"))
    assert (info.move in ("3", "7"), info.proven, info.plies, info.score) == (True, "win", 1, None)


# Expectimax proves no loss while the opponent might overlook its win.
@pytest.mark.parametrize("algorithm", [it for it in SEARCHES if it != "expectimax"])
def test_faults_reported_in_other_programs(algorithm):
    proven = {}
    for case in reference_lines("reported-faults.jsonl"):
        board = Board(case["game"], case["position"])
        assert sorted(board.legal_moves()) == sorted(case["legal"]), case["case"]
        if not case["legal"]:
            assert board.outcome.winner == 1 - board.turn, case["case"]
            continue
        info = Engine(algorithm=algorithm, nodes=20_000, seed=1).choose(board)
        assert sorted(it.move for it in info.candidates) == sorted(case["legal"]), case["case"]
        if "best" in case and info.proven:
            assert info.move in case["best"], case["case"]
            proven[case["position"][:6]] = info.proven, info.plies
    wins_at_once = dict.fromkeys(["211131", "445566", "121212"], ("win", 1))
    assert proven.items() >= (wins_at_once | {"44553": ("loss", 2)}).items()


def test_the_solver_plays_a_best_move_in_each_reported_case():
    cases = [it for it in reference_lines("reported-faults.jsonl") if "best" in it]
    assert cases
    for case in cases:
        info = Engine(algorithm="best", time=600).choose(Board(case["game"], case["position"]))
        assert info.move in case["best"], case["case"]


def test_material_search_finds_each_shot_at_its_depth():
    for case in reference_lines("checkers/shots.jsonl"):
        info = Engine(depth=case["depth"], weights="material").choose(
            Board("checkers", case["fen"])
        )
        assert info.move in case["best"], case


@pytest.mark.parametrize("algorithm", TEXTBOOK)
def test_quiescence_cures_the_horizon_effect(algorithm):
    for case in reference_lines("checkers/horizon.jsonl"):
        for quiescence, key in [(True, "with_quiescence"), (False, "without_quiescence")]:
            engine = Engine(
                algorithm=algorithm, depth=case["depth"], weights="material", quiescence=quiescence
            )
            assert engine.choose(Board("checkers", case["fen"])).move in case[key]
