"""Two knights, which may not land where either has been. Whoever cannot move loses."""

from typing import NamedTuple

SIZE = 6


class Position(NamedTuple):
    cells: str = "x" + "." * (SIZE * SIZE - 2) + "o"
    turn: int = 0

    def moves(self):
        row, column = divmod(self.cells.index("xo"[self.turn]), SIZE)
        empty = (cell for cell, it in enumerate(self.cells) if it == ".")
        return [str(it) for it in empty if abs((it // SIZE - row) * (it % SIZE - column)) == 2]

    def play(self, move):
        mine, cell = "xo"[self.turn], int(move)
        cells = self.cells.replace(mine, "#")
        return Position(cells[:cell] + mine + cells[cell + 1 :], 1 - self.turn)

    def winner(self):
        return 1 - self.turn

    def grid(self):
        return tuple(self.cells[it : it + SIZE] for it in range(0, SIZE * SIZE, SIZE))
