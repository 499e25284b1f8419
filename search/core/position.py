"""A game's rules, as the algorithms see them."""

from abc import ABC, abstractmethod
from typing import Any, Self, TypeVar

from search.native import Buffer, scramble

MAX_MOVES = 400
"""No position of any game has more legal moves. It leaves room for a user's game on a Go board."""

MAX_BUILT_IN_MOVES = 128
"""The same for the built-in games alone, so that their trees need not be as large."""

MAX_REVERSIBLE_PLIES = 80
"""No game goes on for longer without a move that cannot be undone."""

MOVE_SLOTS = 512
"""`Position.move_slot` is below this, less one."""

PLANES = 6

PASS = -1
"""The move that leads to `Position.passed`, where a side `must_pass`."""

LOST, DRAWN, WON = -1, 0, 1
"""How a game ended for one side. For the other side it is the negative."""


class Position(ABC):
    """A game's class extends this and a named tuple of integers. A move is one nonzero integer.

    It must have the abstract methods. The others make searches quicker or stronger.
    """

    __slots__ = ()

    @abstractmethod
    def side_to_move(self) -> int:
        """0 for the first player, 1 for the second."""

    @abstractmethod
    def generate_moves(self, moves: Buffer) -> int:
        """Write the legal moves of an unfinished game into `moves`, and return how many."""

    @abstractmethod
    def play(self, move: int) -> Self:
        """The position after a legal move."""

    @abstractmethod
    def passed(self) -> Self:
        """The same board with the other side to move, for asking what it threatens."""

    @abstractmethod
    def is_lost(self) -> bool:
        """Whether the side to move has lost."""

    @abstractmethod
    def is_drawn(self) -> bool:
        """Whether a game that nobody has won is drawn, leaving repetition aside."""

    @abstractmethod
    def key(self) -> int:
        """A random-looking number that stands for the position and the side to move."""

    @abstractmethod
    def own_view(self) -> Any:
        """The `View` that the features read."""

    @abstractmethod
    def grid(self) -> tuple[str, ...]:
        """The rows from the top, as the first player (`x`) sees them."""

    def is_won(self) -> bool:
        """Whether the side to move has won, in a game that one can lose by one's own move."""
        return False

    def has_ended(self) -> bool:
        return self.is_lost() or self.is_won() or self.is_drawn()

    def result(self) -> int:
        """Of a game that has ended, for the side to move."""
        return LOST if self.is_lost() else WON if self.is_won() else DRAWN

    def winner(self) -> int:
        """Of a game that has ended: 0, 1, or −1 for a draw."""
        return -1 if self.result() == DRAWN else self.side_to_move() ^ (self.result() == LOST)

    def reversible_plies(self) -> int:
        """How many of the last moves could be undone. No earlier position can come again."""
        return 0

    def is_quiet(self) -> bool:
        """Whether the side to move has no forcing move."""
        return True

    def is_threatened(self) -> bool:
        """In a quiet position, whether the opponent would have a forcing move on its turn."""
        return False

    def generate_forcing_moves(self, moves: Buffer) -> int:
        """Like `generate_moves`, when not quiet. No move that it leaves out may be better."""
        return self.generate_moves(moves)

    def pick_move(self, random_bits: int, moves: Buffer) -> int:
        """A playout's move. `random_bits` is below 2³², and each legal move is as likely.

        A game may have a shortcut that makes no list. That may return 0, to be given new bits.
        """
        return moves[random_bits * self.generate_moves(moves) >> 32]

    def must_pass(self) -> bool:
        """Whether the last move earned another turn, so that the only move here is `PASS`.

        Searches can thus count on the sides to alternate. A pass is not counted as a ply.
        """
        return False

    def move_order_score(self, move: int) -> int:
        """A guess at how good a move is, from 0 to 63, for trying the best ones first."""
        return 0

    def move_slot(self, move: int) -> int:
        """Twice a small number that like moves share in different positions, plus the side."""
        return 2 * (scramble(move) & 127) + self.side_to_move()

    def planes(self) -> tuple[int, int, int, int, int, int]:
        """What a network sees, given a `NetworkSpec`: bitboards from the side to move."""
        return 0, 0, 0, 0, 0, 0

    def __repr__(self) -> str:
        return "\n".join([*map(" ".join, self.grid()), f"{'xo'[self.side_to_move()]} to move"])


P = TypeVar("P", bound=Position)


def legal_moves(position: Position) -> list[int]:
    """The moves of `position`, for callers outside kernels. The draw rules are not applied."""
    if position.result() != DRAWN:
        return []
    moves = [0] * MAX_MOVES
    return moves[: position.generate_moves(moves)]
