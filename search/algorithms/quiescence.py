"""Quiescence search: never judge a position in the middle of an exchange."""

from search.algorithms.machinery.context import Context
from search.core.evaluator import Evaluator
from search.core.position import Position
from search.core.scores import ABANDONED, INFINITY, MAX_PLY, final_score
from search.native import inline, kernel


@inline
def horizon_score(
    position: Position, alpha: int, beta: int, ply: int, evaluator: Evaluator, context: Context
) -> int:
    """The value of an unfinished game at the depth limit."""
    if context.quiescence and not position.is_quiet():
        return quiescence(position, alpha, beta, ply, evaluator, context)
    return context.static_score(position, ply, evaluator)


@kernel
def quiescence(
    position: Position, alpha: int, beta: int, ply: int, evaluator: Evaluator, context: Context
) -> int:
    """Alpha-beta over forcing moves alone, until the position is quiet.

    There is no standing pat: in these games, a side that has a forcing move cannot decline it.
    """
    if context.is_game_over(position, ply):
        return final_score(position, ply)
    if context.interrupted:
        return ABANDONED
    if position.is_quiet() or ply == MAX_PLY:
        return context.static_score(position, ply, evaluator)

    best = -INFINITY
    for move in context.forcing_moves(position, ply):
        child = context.descend(position, move, ply)
        score = -quiescence(child, -beta, -alpha, ply + 1, evaluator, context)
        context.record_score(ply, score, alpha, beta)
        if score > best:
            best = score
            context.extend_variation(ply, move)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return best
