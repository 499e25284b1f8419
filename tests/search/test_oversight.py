"""What a beaten engine could not see comes from the game and from its own searches."""

import pytest

from search import Board, Engine
from search.coach.oversight import Turn, find_oversight
from search.coach.sentences import words

SHORT = {"depth": 2, "quiescence": False, "weights": "zero", "variety": 0}


def oversight(game, start, moves, **settings):
    """The engine makes the first of `moves` and every second one, by a seed that picks it."""
    board, turns, searches = Board(game, start), [], {}
    for ply, move in enumerate(moves.split()):
        if ply % 2 == 0:
            engines = (Engine(**SHORT | settings, seed=it) for it in range(99))
            found = ((it.choose(board), it.settings_for(game)) for it in engines)
            turns.append(turn := Turn(board, move, ply // 2 + 1))
            searches[turn.number] = next(it for it in found if it[0].move == move)
        board = board.play(move)
    found = find_oversight(turns, lambda turn: searches[turn.number])
    return found and words(found.reason, board.game)


@pytest.mark.parametrize(
    ("game", "start", "moves", "expected"),
    [
        (
            "connect-four",
            "443",
            "4 5 2 6",
            "The engine went wrong on move 1, with column 4. That allows Red's win by two"
            " threats at once, starting with column 5. To see it takes 4 plies,"
            " and it looked only 2 plies ahead",
        ),
        (
            "connect-four",
            "5",
            "5 4 5 3 2 6",
            "The engine went wrong on move 2, with column 5. That allows Red's win by two"
            " threats at once, starting with column 3. To see it takes 4 plies,"
            " and it looked only 2 plies ahead",
        ),
        (
            "checkers",
            "B:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
            "12-16 19x12",
            "The engine went wrong on move 1, with 12-16. That gives away the man on 16 to the"
            " jump 19x12. Its weights made too little of this",
        ),
    ],
)
def test_the_losing_move_is_named_with_what_hid_it(game, start, moves, expected):
    assert oversight(game, start, moves) == expected


def test_a_plain_slip_is_told_before_a_mistake_too_deep_to_see():
    assert oversight("connect-four", "3", "1 4 1 5 2 6") == (
        "On move 2 the engine overlooked that Red can make two threats at once with column 5, as"
        " it looked only 2 plies ahead. Its trouble began on move 1"
    )


def test_a_game_that_was_lost_from_the_start_has_no_move_that_went_wrong():
    assert oversight("connect-four", "4444443", "7 5 2 6").startswith(
        "On move 1 the engine overlooked that"
    )


def test_nothing_is_said_of_a_loss_that_was_seen_all_along_or_of_noise():
    assert oversight("connect-four", "33445", "2 6") is None
    assert oversight("connect-four", "443", "4 5 2 6", noise=50) is None
