import pytest

from search import Board, IllegalMoveError, InvalidTextError, explain, load_weights, perft
from tests.support.boards import random_game
from tests.support.references import connect_four_winner


def values(position):
    terms = explain(Board("connect-four", position), load_weights("zero", "connect-four"))
    return {term.feature: term for term in terms}


@pytest.mark.slow
def test_perft_matches_the_published_counts():
    expected = [7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572, 268031646]
    assert [perft(Board("connect-four"), depth) for depth in range(1, 11)] == expected


def test_a_game_is_won_exactly_when_a_plain_grid_has_four_in_a_row():
    for seed in range(60):
        for board in random_game("connect-four", seed)[-2:]:
            assert (board.outcome and board.outcome.winner) == connect_four_winner(board.position)


def test_the_winning_four_is_named():
    assert Board("connect-four", "4455667").outcome.cells == (4, 5, 6, 7)


@pytest.mark.parametrize("text", ["4 4 5 3", "4,4,5,3\r\n", " 4-4-5-3 ", "4;4;5;3"])
def test_separators_in_a_position_are_ignored(text):
    assert Board("connect-four", text).position == "4453"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("448", InvalidTextError, "move 3: '8' is not a column"),
        ("40", InvalidTextError, "'0' is not a column"),
        ("4²", InvalidTextError, "not a column"),
        ("4444444", IllegalMoveError, "move 7: Column 4 is full"),
        ("12121212", IllegalMoveError, "move 8: The game is already over"),
    ],
)
def test_a_bad_position_names_the_move_at_fault(text, error, words):
    with pytest.raises(error, match=words):
        Board("connect-four", text)


def test_features_count_for_the_side_to_move():
    # Red has columns 4, 5 and 6 of the bottom row, Yellow has two stones above, and Yellow moves.
    terms = values("44556")
    assert terms["center"].value == 0
    assert (terms["threats"].value, terms["threats"].cells_against) == (-2, [3, 7])
    assert terms["parity_threats"].value == -2
    assert values("4")["center"].value == -1
    assert values("4")["open_lines"].value == -7
