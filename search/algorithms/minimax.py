"""Minimax, in its negamax form: my best score is the negative of my opponent's worst."""

from typing import NamedTuple

from search.algorithms.machinery.context import Context
from search.algorithms.quiescence import horizon_score
from search.core.evaluator import Evaluator
from search.core.position import Position
from search.core.scores import ABANDONED, EXACT, INFINITY, final_score
from search.native import kernel, methods


@kernel
def minimax(
    position: Position, depth: int, ply: int, evaluator: Evaluator, context: Context
) -> int:
    """The value of `position` for the side to move, looking at every line `depth` plies deep."""
    if position.must_pass():  # The opponent has an extra turn.
        return -minimax(position.passed(), depth, ply, evaluator, context)
    if context.is_game_over(position, ply):
        return final_score(position, ply)
    if context.interrupted:
        return ABANDONED
    if depth == 0:
        return horizon_score(position, -INFINITY, INFINITY, ply, evaluator, context)

    best = -INFINITY
    for move in context.moves(position, ply):
        child = context.descend(position, move, ply)
        score = -minimax(child, depth - 1, ply + 1, evaluator, context)
        context.record_value(ply, score)
        if score > best:
            best = score
            context.extend_variation(ply, move)
    return best


@methods
class Minimax(NamedTuple):
    """Minimax as iterative deepening drives it. It has no use for a window or a known line."""

    evaluator: Evaluator

    def score_child(
        self, child: Position, depth: int, alpha: int, beta: int, context: Context
    ) -> tuple[int, int]:
        return -minimax(child, depth - 1, 1, self.evaluator, context), EXACT

    def suggest(self, position: Position, move: int) -> None:
        pass
