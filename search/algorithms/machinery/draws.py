"""Proving a draw. A score of 0 cannot, since an evaluation may be 0 by chance."""

from search.algorithms.machinery.context import Context
from search.core.position import Position
from search.core.scores import MAX_PLY
from search.native import Buffer, inline, kernel


@kernel
def _avoids_loss(position: Position, side: int, depth: int, ply: int, context: Context) -> bool:
    """Whether `side` can force the game to end, within the horizon, without losing it."""
    if position.must_pass():
        position = position.passed()
    is_own_turn = position.side_to_move() == side
    if context.is_game_over(position, ply) or context.interrupted:
        return not (context.interrupted or position.winner() == 1 - side)
    if depth <= 0 and (position.is_quiet() or not context.quiescence or ply == MAX_PLY):
        return False

    moves = context.moves(position, ply) if depth > 0 else context.forcing_moves(position, ply)
    for move in moves:
        child = context.descend(position, move, ply)
        # One safe move settles it for `side`, and one unsafe move for its opponent.
        if _avoids_loss(child, side, depth - 1, ply + 1, context) == is_own_turn:
            return is_own_turn
    return not is_own_turn


@inline
def drawing_row(root: Position, moves: Buffer, depth: int, context: Context) -> int:
    """The index of a move that forces a draw, if the root is a proven draw, and otherwise −1."""
    side = root.side_to_move()
    found = -1
    for row, move in enumerate(moves):
        child = context.descend(root, move, 0)
        if not _avoids_loss(child, 1 - side, depth - 1, 1, context):
            return -1
        if found < 0 and _avoids_loss(child, side, depth - 1, 1, context):
            found = row
    return found
