"""Kalah. Sow the seeds of one of your pits, one at a time, round the board and past your own
store. End in your store, and you move again. End in an empty pit of yours, and that seed captures
any opposite it. When a side is empty, each player keeps what is on theirs. The most seeds win."""

from typing import NamedTuple

from search import Board

PITS, SEEDS = 6, 4
STORES = PITS, 2 * PITS + 1


class Position(NamedTuple):
    # The first player's pits and store, then the second player's.
    holes: tuple[int, ...] = ((SEEDS,) * PITS + (0,)) * 2
    turn: int = 0

    def pits(self, player: int) -> tuple[int, ...]:
        return self.holes[STORES[player] - PITS : STORES[player]]

    def moves(self) -> list[str]:
        if not any(self.pits(1 - self.turn)):
            return []
        return [str(number) for number, seeds in enumerate(self.pits(self.turn), 1) if seeds]

    def play(self, move: str) -> "Position":
        holes, store = list(self.holes), STORES[self.turn]
        hole = store - PITS + int(move) - 1
        seeds, holes[hole] = holes[hole], 0
        while seeds:
            hole = (hole + 1) % len(holes)
            if hole != STORES[1 - self.turn]:
                holes[hole] += 1
                seeds -= 1
        opposite = 2 * PITS - hole
        if store - PITS <= hole < store and holes[hole] == 1 and holes[opposite]:
            holes[store] += 1 + holes[opposite]
            holes[hole] = holes[opposite] = 0
        return Position(tuple(holes), self.turn if hole == store else 1 - self.turn)

    def winner(self) -> int | None:
        first, second = (sum(self.pits(it)) + self.holes[STORES[it]] for it in (0, 1))
        return 0 if first > second else 1 if second > first else None

    def __str__(self) -> str:
        seeds = [f"{it:3}" for it in self.holes]
        numbers = [f"({it + 1})" for it in range(PITS)]
        rows = [
            ["   ", *numbers[::-1]],
            ["   ", *seeds[-2:PITS:-1], "    Second"],
            [seeds[-1], *["   "] * PITS, seeds[PITS]],
            ["   ", *seeds[:PITS], "    First"],
            ["   ", *numbers],
        ]
        return "\n".join(map(" ".join, rows))


def evaluate(board: Board) -> int:
    """The lead in the stores."""
    holes: tuple[int, ...] = board.state.holes
    return holes[STORES[board.turn]] - holes[STORES[1 - board.turn]]
