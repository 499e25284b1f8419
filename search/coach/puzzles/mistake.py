"""A puzzle made of a move that a review flagged. Any move that it would not flag is right."""

from collections.abc import Sequence
from dataclasses import dataclass

from search.coach.coaching import Reason
from search.coach.puzzles.puzzle import Feedback, refuted
from search.coach.review import Grade, grade
from search.coach.sentences import PuzzleReason
from search.engine.board import Board
from search.engine.engine import Choose

PLIES_SHOWN = 8
"""Of a line that is not there to prove anything."""


@dataclass(frozen=True)
class MistakeGoal:
    flagged: Grade

    def task(self, board: Board, line: Sequence[str]) -> Reason:
        return PuzzleReason.DO_BETTER(solver=board.turn, played=self.flagged.move)

    def judge(self, board: Board, line: Sequence[str], move: str, choose: Choose) -> Feedback:
        tried = self.flagged if move == self.flagged.move else grade(board, move, choose)
        if not tried.label:
            return Feedback("right", [move])
        if tried.rests_on == "line":
            return Feedback("wrong", tried.line, tried.reason)
        # The reason would give the answer away.
        missed = PuzzleReason.BETTER_MOVE_MISSED(solver=board.turn)
        return refuted(board, tried.line[:PLIES_SHOWN], missed)
