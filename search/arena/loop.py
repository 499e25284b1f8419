"""A whole game in one kernel. At a thousand nodes a move, Python would take most of the time."""

from typing import Protocol

from search.algorithms.machinery.path import ROOT, Path
from search.core.position import Position
from search.native import Buffer, compiled


class Mover(Protocol):
    @property
    def context(self) -> Path: ...

    def choose(self, position: Position, ply: int, given: int) -> int:
        """Its move at this ply of the game. The game's earlier positions are in its context."""


@compiled
def play_game(
    movers: tuple[Mover, Mover],
    position: Position,
    moves: Buffer,
    given: int,
    patience: int,
    keys: Buffer,
) -> tuple[int, int]:
    """Fill `moves`, the first `given` of which are set. Returns the plies and the winner, or −1.

    The game is given up as drawn after `patience` reversible plies in a row.
    """
    for ply in range(len(moves)):
        mover = movers[position.side_to_move()]
        keys[ply] = position.key()
        for back in range(position.reversible_plies() + 1):
            mover.context.keys[ROOT - back] = keys[ply - back]
        if mover.context.is_finished(position, 0) or position.reversible_plies() >= patience:
            return ply, position.winner()
        if ply >= given:
            moves[ply] = mover.choose(position, ply, given)
        position = position.play(moves[ply])
    return len(moves), -1
