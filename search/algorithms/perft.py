"""Perft: count the leaves of the game tree, to check a move generator against known figures."""

from search.algorithms.path import Path
from search.games.protocol import Position
from search.native import kernel


@kernel
def count_leaves(position: Position, depth: int, path: Path) -> int:
    """The number of lines of exactly `depth` plies. By convention, draw rules are ignored."""
    if depth == 0:
        return 1
    if position.is_lost() or path.interrupted:
        return 0
    moves = path.moves(position, depth)
    path.spend(len(moves))
    if depth == 1:
        return len(moves)
    leaves = 0
    for move in moves:
        leaves += count_leaves(position.play(move), depth - 1, path)
    return leaves
