"""Levels, advice and review."""

import functools

import pytest

from search import Board, Engine, SettingError, solve
from search.coach import advice
from search.coach.review import grade
from search.coach.sentences import words
from search.coach.threats import threat
from tests.support.boards import random_boards
from tests.support.command import plyglass
from tests.support.data import reference_lines


def wins_at_once(board):
    return [
        it
        for it in board.legal_moves()
        if (end := board.play(it).outcome) and end.winner == board.turn
    ]


@functools.cache
def urgent_choices(game):
    """Boards where some moves win or hold and others do not, with their seeds and those moves."""
    start, found = "B:WK22,K27:BK14,K10" if game == "checkers" else "", []
    for seed, board in enumerate(random_boards(game, 60, start)):
        safe = [it for it in board.legal_moves() if not wins_at_once(board.play(it))]
        if len(right := wins_at_once(board) or safe) in range(1, len(board.legal_moves())):
            found.append((board, seed, right))
    return found


@pytest.mark.parametrize("level", range(3, 8))
def test_from_level_3_no_win_in_one_or_only_block_is_missed(game, level):
    assert urgent_choices(game)
    for board, seed, right in urgent_choices(game):
        assert Engine(level=level, seed=seed).choose(board).move in right


def opening(level, seed):
    board, engine = Board("checkers"), Engine(level=level, seed=seed)
    for _ in range(8):
        board = board.play(engine.choose(board).move)
    return tuple(board.moves)


@pytest.mark.parametrize("level", [1, 5])
def test_a_level_repeats_with_its_seed_and_varies_without(level):
    lines = [opening(level, seed) for seed in (1, 1, 2, 3, 4, 5)]
    assert lines[0] == lines[1]
    assert len(set(lines)) > 1
    assert Engine(level=level).settings_for("checkers").seconds is None


def test_a_level_refuses_settings_of_another_algorithm():
    for settings in ({"algorithm": "mcts"}, {"rollouts": 5}):
        with pytest.raises(SettingError):
            Engine(level=3, **settings)


@pytest.mark.parametrize(
    ("game", "position", "move"),
    [
        ("connect-four", "41414", "4"),
        ("connect-four", "4", None),
        ("checkers", "", None),
        ("checkers", "B:W18,22,32:B15,1,2", "18x11"),
    ],
)
def test_a_threat_is_what_the_opponent_would_gain_by_moving_again(game, position, move):
    found = threat(Board(game, position))
    assert (found and found.line[0]) == move


def test_a_three_that_is_open_at_both_ends_is_two_threats():
    board = Board("connect-four", "33445")
    assert (
        words(threat(board).reason, board.game) == "Red threatens to win with column 2, and also 6"
    )


def test_the_engine_takes_a_draw_only_when_it_is_not_ahead():
    board = Board("checkers", "B:WK30,K31,K32,21,22:B1,2")
    assert [advice.accepts_draw(board, seat) for seat in (0, 1)] == [True, False]


@pytest.mark.slow
def test_connect_four_blunders_are_exactly_the_moves_that_worsen_the_result():
    for case in reference_lines("connect-four/columns.jsonl")[::40]:
        board = Board("connect-four", case["moves"])
        for column, score in enumerate(case["columns"], 1):
            if score is not None:
                is_worse = (score > 0) - (score < 0) < (case["score"] > 0) - (case["score"] < 0)
                assert (grade(board, str(column)).label == "blunder") == is_worse


def test_review_flags_a_needless_loss_in_one_but_no_slower_win():
    lines = plyglass(
        "review", "connect-four", "--position", "41414", "--moves", "2 7", "--json"
    ).records
    assert (lines[0]["ply"], lines[0]["best"]) == (1, "4")
    was_lost = solve(Board("connect-four", "41414")) < 0
    assert lines[0]["label"] == ("mistake" if was_lost else "blunder")
    lost = plyglass(
        "review", "connect-four", "--position", "41", "--moves", "42 42", "--json"
    ).records
    assert lost[3] == {
        "ply": 4,
        "move": "2",
        "best": "4",
        "loss": 0,
        "label": "mistake",
        "reason": "Leaves Red's three in column 4 unblocked",
    }
    slower = plyglass(
        "review", "connect-four", "--position", "445566", "--moves", "1", "--json"
    ).records
    assert slower[0]["label"] is None


def test_review_says_in_plain_words_what_a_slip_costs():
    said = plyglass("review", "connect-four", "--position", "4455", "--moves", "1").out
    assert "blunder. It turns a win into a loss. Better: " in said


def test_checkers_review_flags_a_lost_man_and_never_a_forced_move():
    lines = plyglass(
        "review",
        "checkers",
        "--moves",
        "1. 11-15 23-19 2. 12-16 19x12",
        "--nodes",
        100_000,
        "--json",
    ).records
    assert [it["label"] for it in lines[2:]] == ["blunder", None]
