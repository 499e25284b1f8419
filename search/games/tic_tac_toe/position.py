"""The rules of tic-tac-toe. A move is the bit of its cell."""

from typing import NamedTuple

from search.core.position import Position
from search.games.tic_tac_toe.features import BOARD, LINES, Marks, winning_cells
from search.native import Buffer, inline, lowest_bit, methods, popcount, scramble
from search.notation.placing import in_rows, letters


class _Cells(NamedTuple):
    own: int
    other: int
    turn: int = 0


@methods
class TicTacToePosition(Position, _Cells):
    def side_to_move(self) -> int:
        return self.turn

    def generate_moves(self, moves: Buffer) -> int:
        return _list_bits(BOARD ^ (self.own | self.other), moves)

    def play(self, move: int) -> "TicTacToePosition":
        return TicTacToePosition(self.other, self.own | move, 1 - self.turn)

    def passed(self) -> "TicTacToePosition":
        return self.play(0)

    def is_lost(self) -> bool:
        has_three = False
        for line in LINES:
            has_three |= (self.other & line) == line
        return has_three

    def is_drawn(self) -> bool:
        return (self.own | self.other) == BOARD

    def key(self) -> int:
        return scramble(self.own << 9 | self.other)

    def forcing_cells(self) -> int:
        return winning_cells(self.own, self.other) or winning_cells(self.other, self.own)

    def is_quiet(self) -> bool:
        return self.forcing_cells() == 0

    def generate_forcing_moves(self, moves: Buffer) -> int:
        return _list_bits(self.forcing_cells(), moves)

    def move_order_score(self, move: int) -> int:
        return int((move & self.forcing_cells()) != 0)

    def move_slot(self, move: int) -> int:
        return 2 * lowest_bit(move) + self.side_to_move()

    def planes(self) -> tuple[int, int, int, int, int, int]:
        return self.own, self.other, 0, 0, 0, 0

    def own_view(self) -> Marks:
        return Marks(self.own, self.other)

    def grid(self) -> tuple[str, ...]:
        return in_rows(letters(self.turn, self.own, self.other, [1 << it for it in range(9)]), 3)


@inline
def _list_bits(cells: int, moves: Buffer) -> int:
    count = popcount(cells)
    for index in range(count):
        moves[index] = cells & -cells
        cells &= cells - 1
    return count
