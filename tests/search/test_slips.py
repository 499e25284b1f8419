import pytest

from search import Board
from search.coach.review import judge
from search.coach.sentences import words
from search.coach.slips import slip


def said(position, move):
    board = Board("connect-four", position)
    found = slip(board, judge(board, move))
    return found and words(found, board.game)


def test_a_lost_side_is_still_told_that_it_allowed_two_threats():
    # Red has 4 and 5 on the bottom row, and 3 or 6 would make three with both ends open.
    assert said("4444445", "5").startswith("Yellow was already in trouble, but now Red can")


@pytest.mark.parametrize(
    ("position", "move"),
    [("4444445", "3"), ("4444445", "6"), ("444444553", "3"), ("414", "1"), ("14141", "2")],
    ids=["blocks", "blocks too", "nothing helps", "quiet", "flagged instead"],
)
def test_no_slip_where_there_is_no_danger_no_cure_or_a_grade(position, move):
    assert said(position, move) is None
