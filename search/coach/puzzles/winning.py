"""The goal of winning, where a solver or tables know the result of every move."""

from collections.abc import Sequence
from dataclasses import dataclass

from search.coach.coaching import in_moves
from search.coach.puzzles.puzzle import Ruling, refuted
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

    def task(self, board: Board, line: Sequence[str]) -> str:
        player = board.game.players[board.turn]
        if self.is_timed:
            return f"{player} to move and win in {(len(line) + 1) // 2}"
        return f"{player} to win: it takes {in_moves(len(line))}"

    def rule(self, board: Board, line: Sequence[str], move: str, choose: Choose) -> Ruling:
        after = board.play(move)
        if after.outcome and after.outcome.winner == board.turn:
            return Ruling("right", [move])
        if after.outcome:
            return Ruling("wrong", [move], f"That is a draw: {after.outcome.reason}.")
        reply = self._search(after, choose)
        if reply.proven in ("win", "draw"):
            return self._refutation(board, move, reply, choose)
        if not (reply.proven and reply.plies):
            return Ruling("inferior", [move], "A draw by rule is too near for that. Make progress.")
        if self.is_timed and reply.plies >= len(line):
            slower, quickest = in_moves(reply.plies + 1), in_moves(len(line))
            return Ruling("inferior", [move], f"That wins too, in {slower}. Win in {quickest}.")
        return Ruling("right", [move, *self.perfect_line(after, choose)])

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

    def _refutation(self, board: Board, move: str, reply: Info, choose: Choose) -> Ruling:
        plies = reply.plies if reply.proven == "win" else None
        most = plies if plies and plies <= LONGEST_LOSS_SHOWN else PLIES_SHOWN
        line = self.perfect_line(board.play(move), choose, most)
        result = "holds the draw" if reply.proven == "draw" else "wins"
        time = "" if not plies else " at once" if plies == 1 else f" in {in_moves(plies)}"
        return refuted(board, [move, *line], f"{result}{time}")


def _block(board: Board) -> str | None:
    """The move with which the opponent threatens to win, if the side to move can make it first.

    To a search all moves that lose at once are alike, but a person expects to be resisted.
    """
    passed, legal = board.passed(), board.legal_moves()
    return next(
        (it for it in passed.legal_moves() if it in legal and passed.play(it).outcome), None
    )
