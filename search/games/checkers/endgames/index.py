"""Numbers every position with a given number of pieces.

A piece is one of 120 tokens: an own man on one of 28 squares, an own king on one of 32, and the
same for the opponent. A position is a set of tokens, and its number is that set's rank among all
sets of its size. About one number in six stands for no position, since two pieces share a square.
The board is always seen from the side to move, so one table serves both colors.
"""

import math

import numpy as np

from search.games.checkers.bitboard import bit_of
from search.games.checkers.position import CheckersPosition
from search.native import inline, lowest_bit, popcount

MAX_PIECES = 5
TOKENS = 120

# Where each kind's tokens begin, less its first square. No man stands on its own king row.
_OWN_MEN, _OWN_KINGS, _OTHER_MEN, _OTHER_KINGS = 0, 28, 56, 88
_SQUARES = [*range(28), *range(32), *range(4, 32), *range(32)]
_BITS = np.array([1 << bit_of(square + 1) for square in _SQUARES], np.int64)
_CHOOSE = np.array(
    [[math.comb(n, k) for n in range(TOKENS + 1)] for k in range(MAX_PIECES + 1)], np.int64
)

STARTS = tuple(sum(math.comb(TOKENS, k) for k in range(n)) for n in range(MAX_PIECES + 2))
"""The positions with n pieces have the numbers from `STARTS[n]` up to `STARTS[n + 1]`."""


@inline
def index_of(position: CheckersPosition) -> int:
    own, other, kings = position.own, position.other, position.kings
    index, count = STARTS[popcount(own | other)], 0
    for pieces, first in (
        (own & ~kings, _OWN_MEN),
        (own & kings, _OWN_KINGS),
        (other & ~kings, _OTHER_MEN),
        (other & kings, _OTHER_KINGS),
    ):
        while pieces:
            bit = lowest_bit(pieces)
            count += 1
            index += _CHOOSE[count, first + bit - bit // 9]
            pieces &= pieces - 1
    return int(index)


@inline
def position_at(index: int, pieces: int) -> CheckersPosition:
    """The position with this number. If it has fewer than `pieces`, the number stands for none."""
    rank, token = index - STARTS[pieces], TOKENS
    own = other = kings = 0
    for count in range(pieces, 0, -1):
        while _CHOOSE[count, token] > rank:
            token -= 1
        rank -= _CHOOSE[count, token]
        bit = int(_BITS[token])
        own |= bit * (token < 60)
        other |= bit * (token >= 60)
        kings |= bit * (token % 60 >= 28)
    return CheckersPosition(own, other, kings, 0, 0)
