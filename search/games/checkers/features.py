"""What the checkers evaluation counts.

Each function measures one side, and names squares as Black would. For White, turn the board round.
"""

from typing import NamedTuple

from search.core.features import FeatureList, Reading, count
from search.games.checkers.bitboard import (
    BACK_ROW,
    BOARD,
    ahead,
    behind,
    rows,
    squares,
    steppers,
    turned,
)
from search.games.checkers.patterns import ENTRIES, UNITS_PER_POINT, LearnedTables, pattern_sum
from search.games.checkers.tempo import OWN_SYSTEM, safe_squares, safe_targets
from search.games.checkers.value_network.layers import TABLE, network_score
from search.native import inline, methods, popcount


@methods
class Pieces(NamedTuple):
    """The board as one side sees it."""

    own: int
    other: int
    kings: int
    on_move: bool

    def opposite(self) -> "Pieces":
        return Pieces(turned(self.other), turned(self.own), turned(self.kings), not self.on_move)

    def pieces_of_kind(self, kind: int) -> int:
        return (self.own, self.own & ~self.kings, self.own & self.kings)[kind]


FEATURES = FeatureList()

CENTER = squares(10, 11, 14, 15, 18, 19, 22, 23)
SIDES = squares(5, 12, 13, 20, 21, 28)
RIM = SIDES | rows(0, 7)
BRIDGE = squares(1, 3)
TRIANGLE = squares(2, 3, 7)
CRAMP, CRAMPED = squares(20), squares(24)
DOG_HOLE, DOG_HOLE_GUARD = squares(28), squares(32)
LEFT_HALF = squares(*(square for square in range(1, 33) if (square - 1) % 4 >= 2))
# The rows whose number has bit 0, 1 or 2 set, for adding up row numbers in three counts.
ROW_ONES, ROW_TWOS, ROW_FOURS = rows(1, 3, 5, 7), rows(2, 3, 6, 7), rows(4, 5, 6, 7)
FIFTH_ROW, SIXTH_ROW, SEVENTH_ROW = rows(4), rows(5), rows(6)
LATE_GAME_PIECES = 12


@inline
def _men(view: Pieces) -> int:
    return view.own & ~view.kings


@inline
def _empty(view: Pieces) -> int:
    return BOARD ^ (view.own | view.other)


@inline
def _formation(view: Pieces, pattern: int) -> Reading:
    present = (_men(view) & pattern) == pattern
    return Reading(int(present), pattern * present)


@inline
def _is_late(view: Pieces) -> bool:
    return popcount(view.own | view.other) <= LATE_GAME_PIECES


@inline
def _rows_advanced(men: int) -> Reading:
    total = popcount(men & ROW_ONES) + 2 * popcount(men & ROW_TWOS) + 4 * popcount(men & ROW_FOURS)
    return Reading(total, men & ~BACK_ROW)


@FEATURES.add("Men", "Pieces that are not yet crowned.")
def men(view: Pieces) -> Reading:
    return count(_men(view))


@FEATURES.add("Kings", "Crowned pieces.")
def kings(view: Pieces) -> Reading:
    return count(view.own & view.kings)


@FEATURES.add(
    "Trading down", "For the side with more pieces, how many of the 24 are off the board."
)
def trade_down(view: Pieces) -> Reading:
    leads = popcount(view.own) > popcount(view.other)
    return Reading((24 - popcount(view.own | view.other)) * leads, view.own * leads)


@FEATURES.add("Back row", "Men still at home while the opponent has men to crown.")
def back_row(view: Pieces) -> Reading:
    return count(_men(view) & BACK_ROW if view.other & ~view.kings else 0)


@FEATURES.add("Bridge", "Men on 1 and 3 (White: 32 and 30), which guard the whole back row.")
def bridge(view: Pieces) -> Reading:
    return _formation(view, BRIDGE)


@FEATURES.add("Triangle", "Men on 2, 3 and 7 (White: 31, 30 and 26), a wall that is hard to break.")
def triangle(view: Pieces) -> Reading:
    return _formation(view, TRIANGLE)


@FEATURES.add("Center men", "Men on the eight central squares.")
def center_men(view: Pieces) -> Reading:
    return count(_men(view) & CENTER)


@FEATURES.add("Center kings", "Kings on the eight central squares.")
def center_kings(view: Pieces) -> Reading:
    return count(view.own & view.kings & CENTER)


@FEATURES.add("Edge men", "Men on the left or right edge past the back row, with one way forward.")
def edge_men(view: Pieces) -> Reading:
    return count(_men(view) & SIDES)


@FEATURES.add("Edge kings", "Kings on any edge of the board.")
def edge_kings(view: Pieces) -> Reading:
    return count(view.own & view.kings & RIM)


@FEATURES.add("Early advance", "Rows that the men have advanced, while over 12 pieces remain.")
def early_advance(view: Pieces) -> Reading:
    return _rows_advanced(0 if _is_late(view) else _men(view))


@FEATURES.add("Late advance", "Rows that the men have advanced, once 12 pieces or fewer remain.")
def late_advance(view: Pieces) -> Reading:
    return _rows_advanced(_men(view) if _is_late(view) else 0)


@FEATURES.add("Mobility", "Pieces that have an empty square to step to.")
def mobility(view: Pieces) -> Reading:
    return count(steppers(view.own, view.kings, _empty(view)))


@FEATURES.add("Safe mobility", "Squares that a piece can step to without being jumped at once.")
def safe_mobility(view: Pieces) -> Reading:
    return count(safe_squares(view.own, view.other, view.kings))


@FEATURES.add("Trapped kings", "Kings that cannot step anywhere without being jumped.")
def trapped_kings(view: Pieces) -> Reading:
    right, back_left = safe_targets(view.own, view.other, view.kings, 4)
    left, back_right = safe_targets(view.own, view.other, view.kings, 5)
    free = right >> 4 | left >> 5 | back_left << 4 | back_right << 5
    return count(view.own & view.kings & ~free)


@FEATURES.add("Runaway men", "Men within three rows of a crown, on a path that no opponent guards.")
def runaways(view: Pieces) -> Reading:
    unguarded = _empty(view) & ~behind(view.other) & ~ahead(view.other & view.kings)
    one_step = behind(unguarded) & SEVENTH_ROW
    two_steps = behind(one_step & unguarded) & SIXTH_ROW
    three_steps = behind(two_steps & unguarded) & FIFTH_ROW
    return count(_men(view) & (one_step | two_steps | three_steps))


@FEATURES.add("Cramp", "A man on 20 in front of an opposing man on 24 (White: 13 against 9).")
def cramp(view: Pieces) -> Reading:
    return count(_men(view) & CRAMP if view.other & ~view.kings & CRAMPED else 0)


@FEATURES.add("Dog hole", "A man stuck on 28 before an opposing piece on 32 (White: 5 before 1).")
def dog_hole(view: Pieces) -> Reading:
    return count(_men(view) & DOG_HOLE if view.other & DOG_HOLE_GUARD else 0)


@FEATURES.add("Holes", "Empty squares with own pieces on three or four sides, open to a shot.")
def holes(view: Pieces) -> Reading:
    both_behind, both_ahead = view.own << 4 & view.own << 5, view.own >> 4 & view.own >> 5
    return count(_empty(view) & (both_behind & behind(view.own) | both_ahead & ahead(view.own)))


@FEATURES.add("Lopsidedness", "How many more men stand on one half of the board than on the other.")
def imbalance(view: Pieces) -> Reading:
    left, right = _men(view) & LEFT_HALF, _men(view) & ~LEFT_HALF
    surplus = popcount(left) - popcount(right)
    return Reading(abs(surplus), left if surplus > 0 else right if surplus < 0 else 0)


@FEATURES.add("The opposition", "In an even ending, being the side that need not give way first.")
def opposition(view: Pieces) -> Reading:
    # The side to move has it if an odd number of pieces stand on its rows 1, 3, 5 and 7.
    counted = (view.own | view.other) & OWN_SYSTEM
    applies = _is_late(view) and popcount(view.own) == popcount(view.other)
    has_it = applies and (popcount(counted) % 2 == 1) == view.on_move
    return Reading(int(has_it), counted * has_it)


@FEATURES.add(
    "Learned patterns",
    "The value of each small region's arrangement of pieces, learned from self-play.",
    table=ENTRIES,
)
def patterns(view: Pieces, table: int) -> int:
    if not view.on_move:
        return 0
    total = pattern_sum(LearnedTables(table), view.own, view.other, view.kings)
    return int(total) // UNITS_PER_POINT


@FEATURES.add(
    "Value network",
    "A correction to the whole score, by a small neural network that learned from self-play. "
    "From a weight of 0.5, the selective search trusts it and prunes more.",
    table=TABLE,
    is_tuned=False,
    sees_tactics=True,
)
def value_network(view: Pieces, table: int) -> int:
    return network_score(table, view.own, view.other, view.kings) if view.on_move else 0
