"""The rules of Connect Four. A move is the bit of the cell where the stone lands."""

from typing import NamedTuple

from search.core.position import Position
from search.games.connect_four.bitboard import (
    BOARD,
    CENTER_FIRST,
    RIGHT,
    WIDTH,
    column_cells,
    has_four,
    playable_cells,
    winning_cells,
)
from search.games.connect_four.features import Stones
from search.games.connect_four.grid import grid
from search.native import Buffer, inline, lowest_bit, methods, popcount, scramble


class _Stacks(NamedTuple):
    """`own` holds the stones of the side to move, and `ply` counts all stones."""

    own: int
    other: int
    ply: int


@methods
class ConnectFourPosition(Position, _Stacks):
    def side_to_move(self) -> int:
        return self.ply & 1

    def generate_moves(self, moves: Buffer) -> int:
        return _list_cells(playable_cells(self.own | self.other), moves)

    def play(self, move: int) -> "ConnectFourPosition":
        return ConnectFourPosition(self.other, self.own | move, self.ply + 1)

    def passed(self) -> "ConnectFourPosition":
        return self.play(0)

    def is_lost(self) -> bool:
        return has_four(self.other)

    def is_drawn(self) -> bool:
        return (self.own | self.other) == BOARD

    def key(self) -> int:
        # In each column, the sum is different for every possible stack of stones.
        return scramble(self.own + (self.own | self.other))

    def is_quiet(self) -> bool:
        return self.forcing_cells() == 0

    def generate_forcing_moves(self, moves: Buffer) -> int:
        return _list_cells(self.forcing_cells(), moves)

    def pick_move(self, random_bits: int, moves: Buffer) -> int:
        # Few columns are ever full, so drawing again is quicker than counting the open ones.
        return playable_cells(self.own | self.other) & column_cells(random_bits * WIDTH >> 32)

    def forcing_cells(self) -> int:
        """Where the side to move wins at once or, failing that, where it must block."""
        occupied = self.own | self.other
        wins = winning_cells(self.own, occupied) & playable_cells(occupied)
        blocks = winning_cells(self.other, occupied) & playable_cells(occupied)
        return wins if wins else blocks

    def move_order_score(self, move: int) -> int:
        if move & self.forcing_cells():
            return 63
        occupied = self.own | self.other
        if move << 1 & winning_cells(self.other, occupied):
            return 0
        return 1 + popcount(winning_cells(self.own | move, occupied | move))

    def move_slot(self, move: int) -> int:
        return 2 * lowest_bit(move) + self.side_to_move()

    def planes(self) -> tuple[int, int, int, int, int, int]:
        occupied = self.own | self.other
        threats = winning_cells(self.own, occupied), winning_cells(self.other, occupied)
        seat = self.side_to_move() << 3 * RIGHT  # In the middle column, which mirroring leaves.
        return self.own, self.other, threats[0], threats[1], playable_cells(occupied), seat

    def own_view(self) -> Stones:
        return Stones(self.own, self.other, self.side_to_move())

    def grid(self) -> tuple[str, ...]:
        return grid(self.other, self.own) if self.ply & 1 else grid(self.own, self.other)


@inline
def _list_cells(cells: int, moves: Buffer) -> int:
    count = 0
    for column in CENTER_FIRST:
        # Writing first and counting only if it was a move avoids a branch.
        moves[count] = cells & column_cells(column)
        count += (cells & column_cells(column)) != 0
    return count


START = ConnectFourPosition(0, 0, 0)
