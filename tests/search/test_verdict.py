"""The verdict says how a game stands, and does not overstate a small edge."""

import pytest

from search import Board, Candidate, Info, load_weights
from search.coach.scores import lead, percent, user_score
from search.coach.verdict import expected_result, verdict_engine
from tests.support.data import reference_lines, reference_path

BUSY_NODES = 100_000


def verdict(board):
    game = board.game.name
    return expected_result(game, verdict_engine(game, BUSY_NODES).choose(board))


def scored(score, **more):
    return Info(move="4", pv=["4"], score=score, **more)


@pytest.mark.slow
def test_a_drawn_tournament_opening_is_seldom_called_a_clear_lead():
    lines = reference_path("checkers/ballots.txt").read_text().splitlines()
    boards = [Board.replay("checkers", "", it.split()) for it in lines if "barred" not in it]
    assert len(boards) == 156
    assert sum(not 0.3 <= verdict(it) <= 0.7 for it in boards) <= 0.02 * len(boards)


@pytest.mark.slow
def test_the_losing_side_is_seldom_called_winning():
    cases = [it for it in reference_lines("connect-four/columns.jsonl") if it["score"]][::4]
    results = [(verdict(Board("connect-four", it["moves"])), it["score"]) for it in cases]
    for_loser = [result if score < 0 else 1 - result for result, score in results]
    assert sum(it > 0.8 for it in for_loser) <= 0.02 * len(cases)
    assert sum(it < 0.3 for it in for_loser) >= 0.8 * len(cases)


def test_a_man_up_in_checkers_is_winning_for_whichever_side_has_it():
    white = "W21,22,23,24,25,26,27,28,29,30,31,32"
    black = "B1,2,3,4,5,6,7,8,9,10,11"
    assert verdict(Board("checkers", f"W:{white}:{black}")) > 0.8
    assert verdict(Board("checkers", f"B:{white}:{black}")) < 0.2
    score = (
        verdict_engine("checkers", BUSY_NODES).choose(Board("checkers", f"W:{white}:{black}")).score
    )
    assert 0.7 <= lead("checkers", score).value <= 1.3


@pytest.mark.parametrize(("moves", "result"), [("", 0.5), ("52", 1), ("521", 0)])
def test_a_proven_result_is_exact(moves, result):
    assert verdict(Board("tic-tac-toe", moves)) == result


def test_the_result_rises_with_the_score_and_is_the_same_from_both_sides(game):
    results = [expected_result(game, scored(it)) for it in range(-150, 151, 10)]
    assert results == sorted(set(results))
    assert results == pytest.approx([1 - it for it in reversed(results)])
    assert expected_result(game, scored(1e7)) == 1


def test_a_result_that_the_solver_has_ruled_out_is_not_expected():
    assert expected_result("connect-four", scored(200, solver_range=(-9, 0))) == 0.5
    assert expected_result("connect-four", scored(-200, solver_range=(0, 9))) == 0.5
    assert expected_result("connect-four", scored(200, solver_range=(-9, 9))) > 0.7


def test_a_candidate_is_judged_as_a_whole_search_is(game):
    assert expected_result(game, Candidate(move="4", pv=["4"], score=70)) == expected_result(
        game, scored(70)
    )
    assert expected_result(game, Candidate(move="4", pv=["4"], proven="loss")) == 0
    assert expected_result(game, Candidate(move="4", pv=["4"], chance=0.62)) == 0.62


@pytest.mark.parametrize(
    ("game", "score", "weights", "words"),
    [
        ("checkers", 31, "material", "+0.3 men"),
        ("checkers", -124, "material", "−1.2 men"),
        ("checkers", -2, None, "0.0 men"),
        ("checkers", 0, "zero", "50%"),
        ("checkers", 60, {"kings": 130, "edge_men": 8}, "73%"),
        ("checkers", 60, {"men": 1, "center_men": 55}, "73%"),
        ("connect-four", 0, None, "50%"),
        ("connect-four", 60, "hand-set", "73%"),
        ("connect-four", 5000, None, "99%"),
        ("connect-four", -5000, None, "1%"),
    ],
)
def test_a_lead_is_given_in_men_or_as_a_percentage(game, score, weights, words):
    assert str(lead(game, score, weights and load_weights(weights, game))) == words


def test_a_score_is_worded_for_either_side():
    material = load_weights("material", "checkers")
    for score, expected in [
        (lead("checkers", 31, material), ("+0.3 men", "−0.3 men", "+0.3")),
        (lead("checkers", -2, material), ("0.0 men", "0.0 men", "0.0")),
        (percent(0.617), ("62%", "38%", "62%")),
        (percent(0.999, 1), ("99.9%", "0.1%", "99.9%")),
        (user_score(-1200.5), ("−1,200.5", "+1,200.5", "−1,200.5")),
        (user_score(100), ("+100", "−100", "+100")),
        (user_score(-0.001), ("0", "0", "0")),
    ]:
        assert (str(score), str(score.opposite()), score.figure()) == expected
