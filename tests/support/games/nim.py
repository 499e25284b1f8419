"""Take any number from one heap. Whoever takes the last wins."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Position:
    heaps: tuple = (3, 4, 5)
    turn: int = 0

    def moves(self):
        return [f"take {n} from {i}" for i, it in enumerate(self.heaps) for n in range(1, it + 1)]

    def play(self, move):
        _, count, _, heap = move.split()
        heaps = list(self.heaps)
        heaps[int(heap)] -= int(count)
        return Position(tuple(heaps), 1 - self.turn)

    def winner(self):
        return 1 - self.turn

    def __str__(self):
        return "\n".join(f"{i}: {'|' * it}" for i, it in enumerate(self.heaps))
