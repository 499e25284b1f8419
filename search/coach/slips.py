"""A side that is already lost can give up nothing, so no grade marks its later slips.

Yet those are often all that a beginner could have seen, so a review points them out.
"""

from search.coach.coaching import Kind, Reason
from search.coach.facts import Facts
from search.coach.review import Judgment
from search.engine.board import Board

FAR_BEHIND = 1 / 4
"""An expected result."""


class Slip(Kind):
    IN_A_LOST_GAME = "{mover:player} was already in trouble, but now {danger}"


def slip(board: Board, judged: Judgment) -> Reason | None:
    """A plain danger that an unflagged move runs into, and the best move does not."""
    grade = judged.grade
    if grade.label or grade.move == grade.best or grade.chance + grade.loss > FAR_BEHIND:
        return None
    played, best = (Facts(board, it).tactic for it in (grade.move, grade.best))
    if not (played and played.is_danger) or (best and best.is_danger):
        return None
    if judged.best.proven == "loss" and 0 < (judged.best.plies or 0) <= played.plies:
        return None
    return Slip.IN_A_LOST_GAME(mover=board.turn, danger=played.reason)
