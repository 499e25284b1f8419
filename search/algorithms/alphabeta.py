"""Alpha-beta: minimax's value, without the moves that cannot change it."""

from typing import NamedTuple

from search.algorithms.machinery.context import Context
from search.algorithms.machinery.table import Table
from search.algorithms.quiescence import horizon_score
from search.core.evaluator import Evaluator
from search.core.position import Position
from search.core.scores import ABANDONED, INFINITY, bound_of, final_score
from search.native import kernel, methods


@kernel
def alphabeta(
    position: Position, depth: int, alpha: int, beta: int, ply: int,
    evaluator: Evaluator, context: Context, table: Table,
) -> int:  # fmt: skip
    """The value of `position` for the side to move, if it lies between `alpha` and `beta`.

    The side to move is already sure of `alpha` elsewhere, and its opponent of holding it to `beta`.
    A result outside that window is only a bound on the value (fail-soft).
    """
    if position.must_pass():  # The opponent has an extra turn.
        return -alphabeta(position.passed(), depth, -beta, -alpha, ply, evaluator, context, table)
    if context.is_game_over(position, ply):
        return final_score(position, ply)
    if context.interrupted:
        return ABANDONED
    if depth == 0:
        return horizon_score(position, alpha, beta, ply, evaluator, context)

    # The table only orders moves. Its scores may come from another depth or another path, and
    # using them would give a different value from minimax's.
    key = context.key_at(ply)
    best = -INFINITY
    for move in context.ordered_moves(position, ply, table.probe(key).hint):
        child = context.descend(position, move, ply)
        score = -alphabeta(child, depth - 1, -beta, -alpha, ply + 1, evaluator, context, table)
        context.record_score(ply, score, alpha, beta)
        if score > best:
            best = score
            context.extend_variation(ply, move)
        alpha = max(alpha, score)
        if alpha >= beta:
            # The opponent will never allow this position, so its other moves do not matter.
            context.reward_cut(position, move, depth, ply)
            table.store_hint(key, position.move_slot(move), depth)
            break
    return best


@methods
class AlphaBeta(NamedTuple):
    """Alpha-beta as iterative deepening drives it."""

    evaluator: Evaluator
    table: Table

    def score_child(
        self, child: Position, depth: int, alpha: int, beta: int, context: Context
    ) -> tuple[int, int]:
        score = -alphabeta(child, depth - 1, -beta, -alpha, 1, self.evaluator, context, self.table)
        return score, bound_of(score, alpha, beta)

    def suggest(self, position: Position, move: int) -> None:
        self.table.store_hint(position.key(), position.move_slot(move), 0)
