"""Minimax, in its negamax form: my best score is the negative of my opponent's worst."""

from typing import NamedTuple

from search.algorithms.context import Context
from search.algorithms.quiescence import horizon_score
from search.algorithms.scores import EXACT, INFINITY, final_score
from search.games.protocol import Position
from search.native import kernel, methods


@kernel
def minimax(position: Position, depth: int, ply: int, context: Context) -> int:
    """The value of `position` for the side to move, looking at every line `depth` plies deep."""
    if context.is_over(position, ply):
        return final_score(position, ply)
    if depth == 0:
        return horizon_score(position, -INFINITY, INFINITY, ply, context)

    best = -INFINITY
    for move in context.moves(position, ply):
        child = context.descend(position, move, ply)
        score = -minimax(child, depth - 1, ply + 1, context)
        context.record_score(ply, score, -INFINITY, INFINITY)
        if score > best:
            best = score
            context.extend_variation(ply, move)
    return best


@methods
class Minimax(NamedTuple):
    """Minimax as iterative deepening drives it. It has no use for a window or a known line."""

    unused: int = 0

    def score_child(
        self, child: Position, depth: int, alpha: int, beta: int, context: Context
    ) -> tuple[int, int]:
        return -minimax(child, depth - 1, 1, context), EXACT

    def suggest(self, position: Position, move: int) -> None:
        pass
