"""Grades that can be believed, threats whatever the balance, and the names of openings."""

import pytest

from search import Board, Engine, Info, Weights
from search.coach import review
from search.coach.coaching import coaching
from search.coach.sentences import words
from search.coach.threats import threat
from search.games.checkers.coach.openings import LINES
from tests.support.boards import follow
from tests.support.command import plyglass
from tests.support.data import PROJECT, reference_lines

OLD_FOURTEENTH = "11-15 23-19 8-11 22-17 4-8"


def watched(board, move):
    """A grade, and the nodes that each of its searches was allowed."""
    sizes = []

    def choose(engine, position):
        sizes.append(engine.settings.nodes)
        return engine.choose(position)

    return review.grade(board, move, choose), sizes


def test_the_old_fourteenth_is_named_and_not_flagged():
    lines = plyglass("review", "checkers", "--moves", OLD_FOURTEENTH, "--json").records
    assert [(it["label"], it["reason"]) for it in lines] == [(None, None)] * 5
    assert [it.get("opening") for it in lines[::4]] == ["Old Faithful", "Old Fourteenth"]


@pytest.mark.slow
def test_masters_moves_are_cleared_and_losing_ones_are_caught():
    for case in reference_lines("checkers/grades.jsonl")[::16]:
        label = review.grade(Board("checkers", case["fen"]), case["move"]).label
        assert label in ((None,) if case["kind"] == "sound" else ("mistake", "blunder")), case


def test_a_flag_is_confirmed_by_a_deeper_search_and_the_engines_own_move_needs_one_look():
    board = follow(Board("checkers"), ["11-15", "23-19"])
    gift, sizes = watched(board, "12-16")
    assert gift.label == "blunder"
    assert sizes[-1] > 2 * sizes[0]
    assert watched(board, Engine(**review.stages("checkers")[0]).choose(board).move)[1] == sizes[:1]


def test_a_flag_that_the_deeper_search_does_not_confirm_is_dropped():
    """At depth 1, with captures left hanging, to begin an even trade looks like a gift."""
    board, blind = follow(Board("checkers"), ["11-15"]), {"depth": 1, "quiescence": False}
    assert review.judge(board, "24-19", settings=[blind]).grade.label
    assert not review.judge(board, "24-19", settings=[blind, {"depth": 8}]).grade.label


def test_the_lines_of_a_forced_win_go_on_until_it_is_won():
    # So early, the solver's first answer stops about ten plies on.
    red, yellow = Board("connect-four", "44"), Board("connect-four", "445")
    assert follow(red, review.grade(red, "5").line).outcome.winner == 1
    assert follow(yellow, review.grade(yellow, "5").better).outcome.winner == 1


def test_weights_in_other_units_give_the_same_grade():
    board = follow(Board("checkers"), ["11-15", "23-19"])
    looks = [
        {"depth": 4, "weights": Weights.of("checkers", {"men": it}, scale=0.6 * it)}
        for it in (1, 100)
    ]
    small, usual = (review.judge(board, "12-16", settings=[it]).grade for it in looks)
    assert (small.label, small.loss) == ("blunder", usual.loss)


def test_a_grade_is_the_same_with_the_busiest_servers_tables():
    def cramped(engine, position):
        return engine.start(position, most_mib=4).result()

    board = follow(Board("checkers"), ["11-15", "23-19"])
    assert review.grade(board, "12-16", cramped) == review.grade(board, "12-16")


def test_rollouts_that_flatter_the_side_to_move_flag_nothing():
    def flattering(engine, position):
        move = position.legal_moves()[0]
        return Info(move=move, pv=[move], chance=0.7)

    assert review.grade(Board("checkers"), "11-15", flattering).loss == 0


def test_an_extra_turn_is_not_counted_against_its_player(tmp_path):
    rules = tmp_path / "again.py"
    rules.write_text(
        "from dataclasses import dataclass\n"
        "@dataclass(frozen=True)\n"
        "class Position:\n"
        "    played: str = ''\n"
        "    turn = 0\n"
        "    def moves(self): return ['a', 'b', 'c'] if len(self.played) < 2 else []\n"
        "    def play(self, move): return Position(self.played + move)\n"
        "    def winner(self): return int(self.played[0] == 'c')\n"
        "    def __str__(self): return self.played or '-'\n"
    )
    grades = [review.grade(Board(str(rules)), it) for it in "abc"]
    assert [it.label for it in grades] == [None, None, "blunder"]
    assert words(grades[2].reason, Board(str(rules)).game) == "Lets Second force a win within 1 ply"


def test_a_users_game_is_reviewed():
    lines = plyglass(
        "review", PROJECT / "examples/kalah.py", "--moves", "3 1", "--nodes", 300, "--json"
    ).records
    assert [it["move"] for it in lines] == ["3", "1"]


@pytest.mark.parametrize(
    ("position", "sentence"),
    [
        ("B:WK3,13,24,29,32:B6,8,9,16", "White threatens to win two pieces with 3x12x19"),
        ("B:W18,22,32:B15,1,2", "White threatens to win a piece with 18x11"),
        (
            "W:W12,17,18,22,25,29,30,32:B1,2,4,6,10,14,16",
            "Black threatens to win a piece with 14x21, and also 14x23",
        ),
        ("B:W14,17,21,32:B5,6,7,15", "White threatens to win a piece with 14-10"),
        ("B:W18,22,25:B4,8,11,15", None),
    ],
)
def test_a_threat_to_win_pieces_is_named_whatever_the_balance(position, sentence):
    found = threat(board := Board("checkers", position))
    assert (found and words(found.reason, board.game)) == sentence


def test_an_opening_is_named_by_any_order_of_its_moves():
    board = follow(Board("checkers"), ["11-15", "22-17", "8-11", "23-19", "4-8"])
    assert coaching(board.game).opening(board) == "Old Fourteenth"
    assert coaching(board.game).opening(board.previous) is None
    assert len({Board.replay("checkers", "", it.split()) for it in LINES}) == len(LINES)
