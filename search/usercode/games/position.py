"""Makes a user's `Position` one that the searches can take, interpreted."""

import copy
import hashlib
from abc import abstractmethod
from typing import Any, Self

from search.core.errors import IllegalMoveError
from search.core.position import DRAWN, LOST, PASS, WON, Position
from search.native import Buffer
from search.usercode.limits import MAX_PLIES

CODES: dict[str, int] = {}
TEXTS: dict[int, str] = {}
"""Each move that has been seen, both ways round."""


def digest(text: str) -> int:
    """A positive number of 63 bits. Unlike `hash`, it is the same in every process."""
    data = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(data) >> 1 or 1


def code_of(move: str) -> int:
    if move not in CODES:
        TEXTS[digest(move)] = move
        CODES[move] = digest(move)
    return CODES[move]


class UserPosition(Position):
    """`turn` is the user's. `seat` changes at every move, as the searches expect.

    After a move that earns another turn the two differ, and `seat` must pass.
    """

    __slots__ = "_twin", "ply", "seat", "turn"
    ply: int
    seat: int
    turn: int
    _twin: Self
    """What `passed` gave. A search and whoever follows it must get the same object."""

    @abstractmethod
    def codes(self) -> list[int]:
        """The user's moves, in the user's order."""

    @abstractmethod
    def after(self, move: str) -> Self:
        """The next position, with `seat` set to `turn`."""

    @abstractmethod
    def stated_winner(self) -> int | None:
        """Of a position that has no moves."""

    @abstractmethod
    def text(self) -> str:
        """How the user's position prints."""

    @property
    @abstractmethod
    def state(self) -> Any:
        """The user's object."""

    def current(self) -> Self:
        """This position under the rules that its next move will be played by."""
        return self

    def side_to_move(self) -> int:
        return self.seat

    def must_pass(self) -> bool:
        return self.seat != self.turn

    def generate_moves(self, moves: Buffer) -> int:
        codes = [PASS] if self.seat != self.turn else self.codes()
        for index, code in enumerate(codes):
            moves[index] = code
        return len(codes)

    def play(self, move: int) -> Self:
        """Where a pass is due, any other move implies it, since lines leave passes out."""
        if move == PASS:
            return self.passed()
        after = self.after(TEXTS[move])
        after.seat = 1 - self.turn
        return after

    def passed(self) -> Self:
        if self.seat == self.turn:
            raise IllegalMoveError("This game's rules do not say what follows a skipped turn.")
        if not hasattr(self, "_twin"):
            self._twin = copy.copy(self)
            self._twin.seat = self.turn
        return self._twin

    def has_ended(self) -> bool:
        return not self.codes() or self.ply >= MAX_PLIES

    def result(self) -> int:
        winner = None if self.codes() else self.stated_winner()
        return DRAWN if winner is None else WON if winner == self.seat else LOST

    def is_lost(self) -> bool:
        return self.result() == LOST

    def is_won(self) -> bool:
        return self.result() == WON

    def is_drawn(self) -> bool:
        return self.has_ended() and self.result() == DRAWN

    def move_slot(self, move: int) -> int:
        return 2 * (move % 251) + self.turn

    def own_view(self) -> None:
        """There are no built-in features to read one."""

    def __repr__(self) -> str:
        return self.text()
