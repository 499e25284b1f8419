"""How promising a move looks to the solver. The order changes its work, and never its answer."""

from typing import NamedTuple

import numpy as np

from search.games.connect_four.bitboard import (
    BOARD,
    BOTTOM_ROW,
    CENTER_FIRST,
    DIRECTIONS,
    EVEN_ROWS,
    FALLING,
    HEIGHT,
    RIGHT,
    RISING,
    UP,
    WIDTH,
    fours_along,
)
from search.native import inline, lowest_bit, popcount


class RankWeights(NamedTuple):
    """What each feature of a move adds to its rank."""

    threat: int
    """For each of the mover's threats that is not above one of the opponent's."""
    third_in_column: int
    under_own_threat: int
    """The opponent blocks, and the threat is spent."""
    two_under_threat: int
    """The opponent can no longer play in this column."""
    reply: int
    """For each safe reply: the fewer there are, the less there is to prove."""
    line: int
    """For each line through the cell."""
    one_sided_line: int
    """For each of those, not upright, that holds stones of one player only."""
    on_own_stone: int
    on_their_pair: int
    even_row: int
    top_row: int


# These values gave the smallest trees on random positions. Near the end it matters whether the
# mover has to win, or only to hold out.
OPENING = RankWeights(
    threat=50, third_in_column=-21, under_own_threat=-60, two_under_threat=18, reply=-7, line=2,
    one_sided_line=7, on_own_stone=4, on_their_pair=0, even_row=1, top_row=4,
)  # fmt: skip
ATTACK = RankWeights(
    threat=45, third_in_column=-15, under_own_threat=-81, two_under_threat=55, reply=-4, line=0,
    one_sided_line=4, on_own_stone=-2, on_their_pair=-6, even_row=19, top_row=12,
)  # fmt: skip
DEFENSE = RankWeights(
    threat=25, third_in_column=-1, under_own_threat=2, two_under_threat=16, reply=-17, line=3,
    one_sided_line=6, on_own_stone=-11, on_their_pair=-13, even_row=3, top_row=0,
)  # fmt: skip
OPENING_HORIZON = 18
"""With this many plies to search, or more, the end is too far off to matter."""

_TOP_ROW = BOTTOM_ROW << HEIGHT - 1


@inline
def weights_for(target: int, horizon: int) -> RankWeights:
    return OPENING if horizon >= OPENING_HORIZON else ATTACK if target > 0 else DEFENSE


@inline
def lines_without(stones: int) -> int:
    """One bit for each line, not upright, that none of `stones` blocks."""
    free = BOARD ^ stones
    # Lines start in the four left columns: rising ones in the lower half, falling in the upper.
    diagonals = fours_along(free, RISING) | fours_along(free, FALLING)
    return diagonals << 4 * RIGHT | fours_along(free, RIGHT)


def _count_lines(cell: int) -> int:
    return sum(
        popcount(fours_along(BOARD, step) ^ fours_along(BOARD & ~(1 << cell), step))
        for step in DIRECTIONS
    )


_CELLS = range(WIDTH * RIGHT)
_LINE_COUNTS = np.array([_count_lines(cell) for cell in _CELLS])
_LINES_THROUGH = np.array([lines_without(0) & ~lines_without(1 << cell & BOARD) for cell in _CELLS])
_CENTRALITY = np.array([WIDTH - CENTER_FIRST.index(cell // RIGHT) for cell in _CELLS])


@inline
def rank_of(
    move: int, own: int, other: int, threats: int, replies: int, one_sided_lines: int,
    weights: RankWeights,
) -> int:  # fmt: skip
    """`threats` and `replies` follow the move. Of equal moves, the more central ranks higher."""
    cell = lowest_bit(move)
    is_third = (own << UP & own << 2 * UP & move) != 0
    right_above = weights.third_in_column if is_third else weights.under_own_threat
    rank: int = (
        weights.threat * popcount(threats)
        + right_above * ((threats & move << UP) != 0)
        + weights.two_under_threat * ((threats & move << 2 * UP) != 0)
        + weights.reply * popcount(replies)
        + weights.line * _LINE_COUNTS[cell]
        + weights.one_sided_line * popcount(int(_LINES_THROUGH[cell]) & one_sided_lines)
        + weights.on_own_stone * ((own << UP & move) != 0)
        + weights.on_their_pair * ((other << UP & other << 2 * UP & move) != 0)
        + weights.even_row * ((move & EVEN_ROWS) != 0)
        + weights.top_row * ((move & _TOP_ROW) != 0)
    ) * 8 + _CENTRALITY[cell]
    return rank
