"""Expectimax: the best move against an opponent who picks its moves at random, all as likely.

Minimax fears the opponent's best reply. This takes the average of the replies instead.
"""

from typing import NamedTuple

from search.algorithms.machinery.context import Context
from search.core.evaluator import Evaluator
from search.core.position import Position
from search.core.scores import ABANDONED, EXACT, INFINITY, final_score, is_decisive
from search.native import inline, kernel, methods

PRIZE = 100 * 1_000_000
"""What a won game adds to an average: a million, in the evaluation's units."""


@kernel
def expectimax(
    position: Position, depth: int, ply: int, player: int, evaluator: Evaluator, context: Context
) -> int:
    """The expected value of `position` for the side to move, if only `player` thinks."""
    if position.must_pass():  # The opponent has an extra turn.
        return -expectimax(position.passed(), depth, ply, player, evaluator, context)
    if context.is_game_over(position, ply):
        return final_score(position, ply)
    if context.interrupted:
        return ABANDONED
    if depth == 0:
        return context.static_score(position, ply, evaluator)

    is_choosing = position.side_to_move() == player
    moves = context.moves(position, ply)
    best, worst, total = -INFINITY, INFINITY, 0
    for move in moves:
        child = context.descend(position, move, ply)
        score = -expectimax(child, depth - 1, ply + 1, player, evaluator, context)
        context.record_value(ply, score)
        if is_choosing and score > best:
            context.extend_variation(ply, move)
        best, worst, total = max(best, score), min(worst, score), total + _worth(score)

    # If every move ends the same way, chance has no say, and the result is proven.
    is_certain = is_decisive(best) and is_decisive(worst) and (best > 0) == (worst > 0)
    return best if is_choosing or is_certain else evaluator.mean(total, len(moves))


@inline
def _worth(score: int) -> int:
    if is_decisive(score):
        return PRIZE if score > 0 else -PRIZE
    return score


@methods
class Expectimax(NamedTuple):
    """Expectimax as iterative deepening drives it. An average needs every move, so none is cut."""

    evaluator: Evaluator

    def score_child(
        self, child: Position, depth: int, alpha: int, beta: int, context: Context
    ) -> tuple[int, int]:
        player = 1 - child.side_to_move()
        return -expectimax(child, depth - 1, 1, player, self.evaluator, context), EXACT

    def suggest(self, position: Position, move: int) -> None:
        pass
