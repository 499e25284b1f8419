"""Draw a line. Complete a box, and it is yours and you move again."""

from typing import NamedTuple

SIDE = 5
LINES = {f"{r}-{c}": r * SIDE + c for r in range(SIDE) for c in range(SIDE) if (r + c) % 2}
BOXES = [r * SIDE + c for r in range(1, SIDE, 2) for c in range(1, SIDE, 2)]


class Position(NamedTuple):
    cells: str = "+ + +     + + +     + + +"
    turn: int = 0

    def moves(self):
        return [name for name, at in LINES.items() if self.cells[at] == " "]

    def play(self, move):
        cells, at = list(self.cells), LINES[move]
        cells[at] = "-|"[at // SIDE % 2]
        made = [
            it
            for it in BOXES
            if cells[it] == " " and all(cells[it + by] != " " for by in (1, -1, SIDE, -SIDE))
        ]
        for box in made:
            cells[box] = "xo"[self.turn]
        return Position("".join(cells), self.turn if made else 1 - self.turn)

    def winner(self):
        x, o = map(self.cells.count, "xo")
        return None if x == o else int(o > x)

    def grid(self):
        return tuple(self.cells[at : at + SIDE] for at in range(0, SIDE * SIDE, SIDE))


def evaluate(board):
    return board.state.cells.count("xo"[board.turn]) - board.state.cells.count("ox"[board.turn])
