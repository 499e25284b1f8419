"""The line of play from the root to the node in hand, with the game that led up to the root."""

from typing import Annotated

from search.core.position import MAX_MOVES, MAX_REVERSIBLE_PLIES, Position
from search.core.scores import MAX_PLY
from search.native import Array, Buffer, Record, Shape

ROOT = MAX_REVERSIBLE_PLIES
"""The root's index in `keys`. The game's earlier positions come before it."""


class Path(Record):
    keys: Annotated[Buffer, Shape(ROOT + MAX_PLY + 1)]
    move_lists: Annotated[Array[Buffer], Shape(MAX_PLY + 1, MAX_MOVES)]

    def moves(self, position: Position, ply: int) -> Buffer:
        """The legal moves, in the game's own order."""
        return self.move_lists[ply][: position.generate_moves(self.move_lists[ply])]

    def forcing_moves(self, position: Position, ply: int) -> Buffer:
        return self.move_lists[ply][: position.generate_forcing_moves(self.move_lists[ply])]

    def arrive(self, position: Position, ply: int) -> None:
        self.keys[ROOT + ply] = position.key()

    def key_at(self, ply: int) -> int:
        return self.keys[ROOT + ply]

    def earlier_occurrences(self, position: Position, ply: int) -> int:
        count = 0
        # It takes each side two moves to come back to a position.
        back = 4
        while back <= position.reversible_plies():
            count += self.key_at(ply - back) == self.key_at(ply)
            back += 2
        return count

    def is_finished(self, position: Position, ply: int) -> bool:
        """Whether the rules end the game here."""
        return position.has_ended() or self.earlier_occurrences(position, ply) >= 2
