"""Quiescence search: never judge a position in the middle of an exchange."""

from search.algorithms.context import Context
from search.algorithms.scores import INFINITY, MAX_PLY, final_score
from search.games.protocol import Position
from search.native import inline, kernel


@inline
def horizon_score(position: Position, alpha: int, beta: int, ply: int, context: Context) -> int:
    """The value of an unfinished game at the depth limit."""
    if context.quiescence and not position.is_quiet():
        return quiescence(position, alpha, beta, ply, context)
    return context.evaluation(position)


@kernel
def quiescence(position: Position, alpha: int, beta: int, ply: int, context: Context) -> int:
    """Alpha-beta over forcing moves alone, until the position is quiet.

    There is no standing pat: in these games, a side that has a forcing move cannot decline it.
    """
    if context.is_over(position, ply):
        return final_score(position, ply)
    if position.is_quiet() or ply == MAX_PLY:
        return context.evaluation(position)

    best = -INFINITY
    for move in context.forcing_moves(position, ply):
        child = context.descend(position, move, ply)
        score = -quiescence(child, -beta, -alpha, ply + 1, context)
        context.record_score(ply, score, alpha, beta)
        if score > best:
            best = score
            context.extend_variation(ply, move)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return best
