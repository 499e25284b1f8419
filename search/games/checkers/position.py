"""The rules of English checkers."""

from typing import NamedTuple

from search.core.position import Position
from search.games.checkers.bitboard import (
    BOARD,
    KING_ROW,
    attackers,
    jumpers,
    rows,
    steppers,
    turned,
)
from search.games.checkers.features import Pieces
from search.games.checkers.grid import grid
from search.games.checkers.moves import (
    captured,
    first_hop,
    generate_captures,
    generate_steps,
    lone_jump,
    origin,
    pick_step,
    target,
)
from search.native import Buffer, methods, popcount, scramble

DRAW_PLIES = 80
"""Forty moves each with no capture and no man moved."""


class _Bitboards(NamedTuple):
    """The board as the side to move sees it. `turn` is 0 for Black, and `idle` counts to a draw."""

    own: int
    other: int
    kings: int
    turn: int
    idle: int


@methods
class CheckersPosition(Position, _Bitboards):
    def side_to_move(self) -> int:
        return self.turn

    def generate_moves(self, moves: Buffer) -> int:
        if self.is_quiet():
            return generate_steps(self.own, self.other, self.kings, moves)
        return self.generate_forcing_moves(moves)

    def play(self, move: int) -> "CheckersPosition":
        start, end, taken = 1 << origin(move), 1 << target(move), captured(move)
        was_king = (self.kings & start) != 0
        own = self.own ^ start | end
        kings = self.kings & ~(start | taken) | (end if was_king else end & KING_ROW)
        idle = self.idle + 1 if was_king and not taken else 0
        return CheckersPosition(
            turned(self.other ^ taken), turned(own), turned(kings), 1 - self.turn, idle
        )

    def passed(self) -> "CheckersPosition":
        boards = turned(self.other), turned(self.own), turned(self.kings)
        return CheckersPosition(*boards, 1 - self.turn, 0)

    def is_lost(self) -> bool:
        empty = BOARD ^ (self.own | self.other)
        return steppers(self.own, self.kings, empty) == 0 and self.is_quiet()

    def is_drawn(self) -> bool:
        return self.idle >= DRAW_PLIES

    def reversible_plies(self) -> int:
        return self.idle

    def key(self) -> int:
        # The three boards do not fit one word, so the kings are split between two.
        low_kings, high_kings = self.kings & ((1 << 20) - 1), self.kings >> 20
        own = self.own | low_kings << 35
        other = self.other | high_kings << 35 | self.turn << 60
        return scramble(scramble(own) ^ other)

    def is_quiet(self) -> bool:
        return jumpers(self.own, self.other, self.kings) == 0

    def is_threatened(self) -> bool:
        return attackers(self.own, self.other, self.kings) != 0

    def generate_forcing_moves(self, moves: Buffer) -> int:
        pieces = jumpers(self.own, self.other, self.kings)
        return generate_captures(pieces, self.own, self.other, self.kings, moves)

    def pick_move(self, random_bits: int, moves: Buffer) -> int:
        if self.is_quiet():
            return pick_step(self.own, self.other, self.kings, random_bits)
        jump = lone_jump(self.own, self.other, self.kings)
        return jump or moves[random_bits * self.generate_forcing_moves(moves) >> 32]

    def move_order_score(self, move: int) -> int:
        start, end, taken = 1 << origin(move), 1 << target(move), captured(move)
        crowns = (end & KING_ROW) != 0 and (start & self.kings) == 0
        is_safe = attackers(self.own ^ start | end, self.other ^ taken, self.kings) == 0
        return 3 * popcount(taken) + popcount(taken & self.kings) + 2 * is_safe + crowns

    def move_slot(self, move: int) -> int:
        return 2 * first_hop(move) + self.turn

    def planes(self) -> tuple[int, int, int, int, int, int]:
        own, other, kings = self.own, self.other, self.kings
        hunters, threats = jumpers(own, other, kings), attackers(own, other, kings)
        return own & ~kings, own & kings, other & ~kings, other & kings, hunters, threats

    def own_view(self) -> Pieces:
        return Pieces(self.own, self.other, self.kings, True)

    def grid(self) -> tuple[str, ...]:
        if self.turn:
            return grid(turned(self.other), turned(self.own), turned(self.kings))
        return grid(self.own, self.other, self.kings)


START = CheckersPosition(rows(0, 1, 2), rows(5, 6, 7), 0, 0, 0)
