"""A puzzle made of a move that a review flagged. Any move that it would not flag is right."""

from collections.abc import Sequence
from dataclasses import dataclass

from search.coach.coaching import coaching
from search.coach.puzzles.puzzle import Ruling, refuted
from search.coach.review import Grade, grade
from search.engine.board import Board
from search.engine.engine import Choose

PLIES_SHOWN = 8
"""Of a line that is not there to prove anything."""


@dataclass(frozen=True)
class Mend:
    flagged: Grade

    def task(self, board: Board, line: Sequence[str]) -> str:
        played = coaching(board.game).move.format(self.flagged.move)
        return f"{board.game.players[board.turn]} to move: do better than {played}"

    def rule(self, board: Board, line: Sequence[str], move: str, choose: Choose) -> Ruling:
        tried = self.flagged if move == self.flagged.move else grade(board, move, choose)
        if not tried.label:
            return Ruling("right", [move])
        if tried.rests_on == "line":
            return Ruling("wrong", tried.line, f"{tried.reason}.")
        # The reason would give the answer away.
        player = board.game.players[board.turn]
        return refuted(board, tried.line[:PLIES_SHOWN], f"{player} has let a better move go")
