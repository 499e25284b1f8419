"""Perft: count the leaves of the game tree, to check a move generator against known figures."""

from search.algorithms.machinery.context import Context
from search.core.position import DRAWN, Position
from search.native import kernel


@kernel
def count_leaves(position: Position, depth: int, context: Context) -> int:
    """The number of lines of exactly `depth` plies. By convention, draw rules are ignored."""
    if position.must_pass():
        position = position.passed()
    if depth == 0:
        return 1
    if position.result() != DRAWN or context.interrupted:
        return 0
    moves = context.moves(position, depth)
    context.spend(len(moves))
    if depth == 1:
        return len(moves)
    leaves = 0
    for move in moves:
        leaves += count_leaves(position.play(move), depth - 1, context)
    return leaves
