"""The goal of winning, where a solver or tables know the result of every move."""

from collections.abc import Sequence
from dataclasses import dataclass

from search.coach.coaching import Reason
from search.coach.puzzles.puzzle import Feedback, refuted
from search.coach.sentences import PuzzleReason
from search.engine.board import MAX_GAME_PLIES, Board
from search.engine.engine import Choose, Engine
from search.engine.info import Info

LONGEST_LOSS_SHOWN = 9
PLIES_SHOWN = 5
"""Of a refutation that draws, or that wins only slowly."""


@dataclass(frozen=True)
class Win:
    nodes: int
    """Enough for `best` to prove the result."""
    is_timed: bool
    """Whether the win must be the quickest."""

    def task(self, board: Board, line: Sequence[str]) -> Reason:
        if self.is_timed:
            return PuzzleReason.WIN_IN(solver=board.turn, plies=len(line))
        return PuzzleReason.WIN(solver=board.turn, plies=len(line))

    def judge(self, board: Board, line: Sequence[str], move: str, choose: Choose) -> Feedback:
        after = board.play(move)
        if after.outcome and after.outcome.winner == board.turn:
            return Feedback("right", [move])
        if after.outcome:
            return Feedback("wrong", [move], PuzzleReason.DRAWS(rule=after.outcome.reason))
        reply = self._search(after, choose)
        if reply.proven in ("win", "draw"):
            return self._refutation(board, move, reply, choose)
        if not (reply.proven and reply.plies):
            return Feedback("inferior", [move], PuzzleReason.DRAW_IS_NEAR())
        if self.is_timed and reply.plies >= len(line):
            slower = PuzzleReason.SLOWER_WIN(plies=reply.plies + 1, fewest=len(line))
            return Feedback("inferior", [move], slower)
        return Feedback("right", [move, *self.perfect_line(after, choose)])

    def perfect_line(
        self, board: Board, choose: Choose = Engine.choose, most: int = MAX_GAME_PLIES
    ) -> list[str]:
        """Best play by both sides, to the end of the game or for `most` plies."""
        line: list[str] = []
        ahead: list[str] = []
        while not board.outcome and len(line) < most:
            move, *ahead = ahead or self._search(board, choose).pv
            if len(ahead) == 1 and board.play(move).play(ahead[0]).outcome:
                move, ahead = _block(board) or move, []
            line.append(move)
            board = board.play(move)
        return line

    def _search(self, board: Board, choose: Choose) -> Info:
        return choose(Engine(algorithm="best", nodes=self.nodes, seed=0), board)

    def _refutation(self, board: Board, move: str, reply: Info, choose: Choose) -> Feedback:
        plies = reply.plies if reply.proven == "win" else None
        most = plies if plies and plies <= LONGEST_LOSS_SHOWN else PLIES_SHOWN
        line = self.perfect_line(board.play(move), choose, most)
        if reply.proven == "draw":
            result = PuzzleReason.REPLY_DRAWS()
        elif not plies:
            result = PuzzleReason.REPLY_WINS()
        elif plies == 1:
            result = PuzzleReason.REPLY_WINS_AT_ONCE()
        else:
            result = PuzzleReason.REPLY_WINS_SOON(plies=plies)
        return refuted(board, [move, *line], result)


def _block(board: Board) -> str | None:
    """The move with which the opponent threatens to win, if the side to move can make it first.

    To a search all moves that lose at once are alike, but a person expects to be resisted.
    """
    passed, legal = board.passed(), board.legal_moves()
    wins = (it for it in passed.legal_moves() if passed.play(it).outcome)
    return next((it for it in wins if it in legal), None)
