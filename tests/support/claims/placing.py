"""Connect Four and tic-tac-toe on a grid of (column, row), both from 1 at the bottom left."""

from dataclasses import dataclass, replace
from functools import cache

from tests.support.claims.plain import MoveClaims

DIAGONALS = [(1, 1), (1, -1)]


@dataclass(frozen=True)
class Grid:
    seat: int = 0
    own: frozenset = frozenset()
    other: frozenset = frozenset()
    has_four: bool = False

    def moves(self):
        return [] if self.is_lost() else [it for it in self.names if self.cell(it)]

    def is_lost(self):
        return self.has_four

    def play(self, move):
        cell = self.cell(move)
        return type(self)(1 - self.seat, self.other, self.own | {cell}, self.completes(cell))

    def passed(self):
        return replace(self, seat=1 - self.seat, own=self.other, other=self.own)

    def completes(self, cell, directions=((1, 0), (0, 1), *DIAGONALS)):
        """Whether a piece of the mover's on `cell` would be in a full line."""
        for right, up in directions:
            run = 1
            for way in (1, -1):
                x, y = cell
                while (x := x + way * right, y := y + way * up) in self.own:
                    run += 1
            if run >= self.length:
                return True
        return False

    def completes_at(self, move, line):
        x, y = cell = self.cell(move)
        column, row = self.place(line)
        directions = [(0, 1)] if column else [(1, 0)] if row else DIAGONALS
        return column in (None, x) and row in (None, y) and self.completes(cell, directions)

    def wins(self):
        return [it for it in self.moves() if self.completes(self.cell(it))]

    def can_trap(self):
        """Whether the mover has a threat that wins on its next turn, whatever the reply."""
        children = [self.play(it) for it in self.moves()]
        return any(it.passed().wins() and it.is_helpless() for it in children)

    def is_helpless(self):
        return bool(self.moves()) and all(self.play(it).wins() for it in self.moves())


class Columns(Grid):
    length, names = 4, "1234567"

    def cell(self, move):
        cells = ((int(move), row) for row in range(1, 7))
        return next((it for it in cells if it not in self.own and it not in self.other), None)

    def place(self, line):
        """The column or the row of a line. A diagonal has neither."""
        row = 1 if line.kind.name == "BOTTOM_ROW" else line.arguments.get("row")
        return line.arguments.get("column"), row


class Marks(Grid):
    length, names = 3, "123456789"

    def cell(self, move):
        cell = (int(move) - 1) % 3 + 1, 3 - (int(move) - 1) // 3
        return None if cell in self.own | self.other else cell

    def place(self, line):
        """Lines are numbered from 0: the rows from the top, the columns, and the diagonals."""
        return {3: 1, 4: 2, 5: 3}.get(line), {0: 3, 1: 2, 2: 1}.get(line)


@cache
def perfect_result(state):
    """1, 0 or −1 for the mover."""
    if not state.moves():
        return -state.is_lost()
    return max(-perfect_result(state.play(it)) for it in state.moves())


class PlacingClaims(MoveClaims):
    @property
    def threats(self):
        return [int(it) for it in self.after.passed().wins()]

    def draws(self, rule):
        return rule == "the board is full" and not self.after.moves() and not self.after.is_lost()

    def win(self, line):
        return self.state.completes_at(self.move, line)

    def _blocks(self, rival, line):
        return rival == self.rival and self.state.passed().completes_at(self.move, line)

    def block(self, rival, line):
        return self._blocks(rival, line) and not self.after.wins()

    def block_in_vain(self, block, rival, win):
        is_in_vain = rival == self.rival and str(win) in self.after.wins()
        return self._blocks(**block.arguments) and is_in_vain

    def block_with_threat(self, block, win):
        return self.confirm(block) and self.threats == [win]

    def block_with_trap(self, rival, trap):
        is_block = rival == self.rival and self.move in self.state.passed().wins()
        return is_block and self.confirm(trap)

    def fork(self, count, wins):
        return self.threats == wins and len(wins) == count and self.after.is_helpless()

    def threat(self, line):
        is_there = any(self.after.passed().completes_at(it, line) for it in self.after.moves())
        return is_there and not self.after.wins()

    def prevention(self, rival):
        return rival == self.rival and self.state.passed().can_trap() and not self.after.can_trap()

    def stack(self, column):
        is_stacked = column in self.threats and str(column) in self.after.play(column).wins()
        return is_stacked and self.after.is_helpless()

    def later_threat(self, row, column):
        is_new = self.after.passed().completes((column, row))
        is_new &= not self.state.completes((column, row))
        return is_new and self.after.cell(column)[1] < row
