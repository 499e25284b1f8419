"""Step forward, or diagonally, which may capture. Reach the far row to win."""

SIZE = 5


def name(row, column):
    return f"{'abcde'[column]}{SIZE - row}"


class Position:
    """A plain class, whose hash is its address."""

    def __init__(self, rows=("ooooo",) * 2 + (".....",) + ("xxxxx",) * 2, turn=0):
        self.rows, self.turn = rows, turn

    def steps(self):
        for row in range(SIZE):
            for column in (it for it in range(SIZE) if self.rows[row][it] == "xo"[self.turn]):
                ahead = row + (1 if self.turn else -1)
                for aside in range(max(column - 1, 0), min(column + 2, SIZE)):
                    if self.rows[ahead][aside] in "." + "ox"[self.turn] * (aside != column):
                        yield f"{name(row, column)}-{name(ahead, aside)}", row, column, ahead, aside

    def moves(self):
        is_over = "x" in self.rows[0] or "o" in self.rows[-1]
        return [] if is_over else [it[0] for it in self.steps()]

    def play(self, move):
        _, row, column, ahead, aside = next(it for it in self.steps() if it[0] == move)
        cells = list(map(list, self.rows))
        cells[row][column], cells[ahead][aside] = ".", "xo"[self.turn]
        return Position(tuple(map("".join, cells)), 1 - self.turn)

    def winner(self):
        return 1 - self.turn

    def grid(self):
        return self.rows
