import random

import pytest

from search import (
    AmbiguousMoveError,
    Board,
    IllegalMoveError,
    InvalidTextError,
    explain,
    load_weights,
    perft,
)
from search.core.position import MAX_BUILT_IN_MOVES
from tests.support.boards import fen, follow, random_checkers_pieces
from tests.support.data import reference_lines
from tests.support.references import checkers_moves

SHUFFLE = ["1-5", "32-28", "5-1", "28-32"]


@pytest.mark.slow
def test_perft_matches_the_reference_counts():
    for case in reference_lines("checkers/perft.jsonl"):
        board = Board("checkers", case["fen"])
        counts = [count for count in case["counts"] if count < 10**8]
        assert [perft(board, depth + 1) for depth in range(len(counts))] == counts, case["name"]
        assert sorted(case.get("moves", board.legal_moves())) == sorted(board.legal_moves())


def test_moves_match_a_plain_generator_on_crowded_boards():
    chance = random.Random(5)
    for _ in range(1500):
        pieces = random_checkers_pieces(chance, chance.randint(1, 12), chance.randint(1, 12), 0.5)
        turn = chance.choice("BW")
        board = Board("checkers", fen(turn, pieces))
        assert sorted(board.legal_moves()) == sorted(checkers_moves(turn, pieces))


def test_the_most_tangled_captures_fit_the_move_list():
    # A jump stays on one of two lattices of nine victims, and kings that use different
    # landing squares do not meet. So the worst case is at most the sum of four worst cases.
    victims = [6, 7, 8, 14, 15, 16, 22, 23, 24]
    landings = [1, 3, 10, 12, 17, 19, 26, 28]
    worst = max(
        len(checkers_moves("B", dict.fromkeys(victims, "w") | dict.fromkeys(kings, "B")))
        for chosen in range(1, 256)
        for kings in [[it for bit, it in enumerate(landings) if chosen >> bit & 1]]
    )
    assert 4 * worst <= MAX_BUILT_IN_MOVES


def test_a_move_gives_the_documented_position():
    expected = "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"
    assert Board("checkers").play("11-15").position == expected


def test_crowning_ends_a_capture():
    assert Board("checkers", "B:W26,27:B22").play("22x31").position == "W:W27:BK31"


@pytest.mark.parametrize("text", ["1x10x19", "1-10-19", "1x19", "1X19", " 1 - 19 "])
def test_a_capture_may_be_written_short_and_with_either_sign(text):
    assert Board("checkers", "B:W6,8,15:B1,4").play(text).moves == ["1x10x19"]


def test_an_ambiguous_capture_lists_both_routes():
    with pytest.raises(AmbiguousMoveError, match="2x11x18 or 2x9x18"):
        Board("checkers", "B:W6,7,14,15:B2").play("2x18")


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        ("", "21-17", "Black has no piece on 21"),
        ("", "1-5", "square 5 is occupied"),
        ("", "9-18", "one square diagonally"),
        ("B:W32:B14", "14-9", "only a king"),
        ("B:W6,8,15:B1,4,12", "12-16", "compulsory"),
        ("B:W6,8,15:B1,4", "1x10", "must be finished, with 1x10x19"),
    ],
)
def test_a_refused_move_says_why(position, move, words):
    with pytest.raises(IllegalMoveError, match=words):
        Board("checkers", position).play(move)


@pytest.mark.parametrize("text", ["", "11", "a-b", "0-4", "11-33", "11--15"])
def test_text_that_is_no_move_is_invalid(text):
    with pytest.raises(InvalidTextError):
        Board("checkers").play(text)


@pytest.mark.parametrize(
    "text",
    [
        "b:w21,22,k30:b1,2",
        "B:B2,1:WK30,22,21.",
        '[FEN "B:W21-22,K30:B1-2"]',
        "B: W21 22 K30 : B1, 2\n",
    ],
)
def test_a_fen_may_be_written_as_people_do(text):
    assert Board("checkers", text).position == "B:W21,22,K30:B1,2"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hello", "side to move"),
        ("B:W33:B1", "33"),
        ("B:W5:B5", "listed twice"),
        ("B:W1:B9", "would be a king"),
        ("B:W:B", "empty"),
        ("B:W32:B1-13", "more than 12"),
    ],
)
def test_a_bad_fen_names_its_fault(text, words):
    with pytest.raises(InvalidTextError, match=words):
        Board("checkers", text)


def test_the_third_occurrence_of_a_position_draws():
    almost = follow(Board("checkers", "B:WK32:BK1"), (SHUFFLE * 2)[:-1])
    assert almost.outcome is None
    assert almost.play(SHUFFLE[-1]).outcome.winner is None


def test_forty_idle_moves_each_draw():
    board = Board("checkers", "B:WK32:BK1")
    # Tours of 6 and 8 squares that never touch. Together they repeat only after 24 moves.
    tours = [1, 5, 9, 14, 10, 6], [32, 28, 24, 20, 16, 19, 23, 27]
    for ply in range(80):
        assert board.outcome is None
        tour, step = tours[ply % 2], ply // 2
        board = board.play(f"{tour[step % len(tour)]}-{tour[(step + 1) % len(tour)]}")
    assert board.outcome.winner is None
    assert "40 moves" in board.outcome.reason


def test_features_treat_both_colors_alike():
    chance, weights = random.Random(2), load_weights("hand-set", "checkers")
    for _ in range(100):
        pieces = random_checkers_pieces(chance, chance.randint(1, 12), chance.randint(1, 12), 0.2)
        turned = {33 - at: it.translate(str.maketrans("bwBW", "wbWB")) for at, it in pieces.items()}
        black = explain(Board("checkers", fen("B", pieces)), weights)
        white = explain(Board("checkers", fen("W", turned)), weights)
        assert [it.value for it in black] == [it.value for it in white]
        assert [sorted(33 - cell for cell in it.cells_for) for it in black] == [
            it.cells_for for it in white
        ]


def test_men_and_kings_are_counted_for_the_side_to_move():
    men, kings, *_ = explain(
        Board("checkers", "W:W21,22,K30:B1,2,3"), load_weights("material", "checkers")
    )
    assert (men.value, men.cells_for, men.cells_against) == (-1, [21, 22], [1, 2, 3])
    assert (kings.value, kings.contribution) == (1, 130)
