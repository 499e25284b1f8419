"""Which moves the solver tries, and in what order."""

from typing import Annotated

import numpy as np

from search.core.budget import Budget
from search.games.connect_four.bitboard import (
    BOARD,
    CELLS,
    CENTER_FIRST,
    DIRECTIONS,
    EVEN_ROWS,
    cells_above,
    column_cells,
    fours_along,
    playable_cells,
    whole_lines,
    winning_cells,
)
from search.games.connect_four.solver.memo import Memo, key_of
from search.native import Array, Buffer, Shape, inline, lowest_bit, popcount

# What a move's rank is made of, beside 1 for each line through its cell. These values gave the
# smallest trees on a set of random positions.
WAS_BEST = 1000
THREAT = 30
THREAT_RIGHT_ABOVE = -15
FORCES_REPLY = 4
EVEN_ROW = 3

_LINES = [
    whole_lines(1 << cell, step)
    for step in DIRECTIONS
    for cell in range(64)
    if fours_along(BOARD, step) >> cell & 1
]
_CELL_RANKS = np.array(
    [
        sum(line >> cell & 1 for line in _LINES) + EVEN_ROW * (EVEN_ROWS >> cell & 1)
        for cell in range(64)
    ]
)


@inline
def safe_moves(occupied: int, their_threats: int) -> int:
    """The moves that do not let the opponent win at once."""
    playable = playable_cells(occupied)
    blocks = playable & their_threats
    if blocks & (blocks - 1):
        return 0
    return (blocks if blocks else playable) & ~(their_threats >> 1)


class Proof(Budget):
    """One thread's working storage. Row n is for the position with n stones."""

    is_shared: bool
    queue: Annotated[Array[Buffer], Shape(CELLS, 16)]
    """The moves to try, best first. The low six bits of each are its cell."""
    threats: Annotated[Array[Buffer], Shape(CELLS, 8)]
    """For each column, the mover's threats after playing there."""

    def line_up(
        self, own: int, occupied: int, their_threats: int, ply: int, hint: int, memo: Memo
    ) -> int:
        """Queue the safe moves and count them, or return 0 if one leaves no safe reply."""
        moves, queue, count = safe_moves(occupied, their_threats), self.queue[ply], 0
        reachable = ~cells_above(their_threats)
        for column in CENTER_FIRST:
            move = moves & column_cells(column)
            if not move:
                continue
            threats = self.threats[ply][column] = winning_cells(own | move, occupied | move)
            replies = safe_moves(occupied | move, threats)
            if not replies:
                return 0
            # A forced reply is played at once, so the table is next asked about what follows it.
            is_forcing = (replies & (replies - 1)) == 0
            mover = own | move if is_forcing else occupied ^ own
            memo.expect(key_of(mover, occupied | move | replies * is_forcing, ply + 1 + is_forcing))
            rank = (
                WAS_BEST * (column == hint)
                + THREAT * popcount(threats & reachable)
                + THREAT_RIGHT_ABOVE * ((threats & move << 1) != 0)
                + FORCES_REPLY * is_forcing
                + _CELL_RANKS[lowest_bit(move)]
            )
            item, place = (rank * 8 + 7 - count) * 64 + lowest_bit(move), count
            while place and queue[place - 1] < item:
                queue[place] = queue[place - 1]
                place -= 1
            queue[place] = item
            count += 1
        return count
