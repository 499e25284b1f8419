"""What Connect Four's evaluation counts. Each function measures one side."""

from typing import NamedTuple

from search.games.connect_four.bitboard import (
    BOARD,
    DIRECTIONS,
    EVEN_ROWS,
    FALLING,
    ODD_ROWS,
    RIGHT,
    RISING,
    cells_above,
    column_cells,
    fours_along,
    whole_lines,
    winning_cells,
)
from search.games.features import FeatureList, Reading, count, weighted_sum
from search.native import inline, methods, popcount


@methods
class Stones(NamedTuple):
    """The board as one side sees it. `seat` is 0 for the side that moved first."""

    own: int
    other: int
    seat: int

    def opposite(self) -> "Stones":
        return Stones(self.other, self.own, 1 - self.seat)

    def pieces_of_kind(self, kind: int) -> int:
        return self.own


FEATURES = FeatureList()


@inline
def _threats(view: Stones) -> int:
    return winning_cells(view.own, view.own | view.other)


@FEATURES.add("Center stones", "Stones in column 4, which more lines cross than any other.")
def center(view: Stones) -> Reading:
    return count(view.own & column_cells(3))


@FEATURES.add("Stones beside the center", "Stones in columns 3 and 5.")
def near_center(view: Stones) -> Reading:
    return count(view.own & (column_cells(2) | column_cells(4)))


@FEATURES.add("Lines still possible", "Lines of four cells that hold no opposing stone.")
def open_lines(view: Stones) -> Reading:
    amount = cells = 0
    for step in DIRECTIONS:
        starts = fours_along(BOARD ^ view.other, step)
        amount += popcount(starts)
        cells |= whole_lines(starts, step)
    return Reading(amount, cells)


@FEATURES.add("Open twos", "Rows and diagonals of four with two own stones and two empty cells.")
def twos(view: Stones) -> Reading:
    amount = cells = 0
    for step in (RIGHT, RISING, FALLING):
        both, one = view.own & view.own >> step, view.own ^ view.own >> step
        neither = ~(both | one)
        half = 2 * step
        exactly_two = both & neither >> half | neither & both >> half | one & one >> half
        starts = exactly_two & fours_along(BOARD ^ view.other, step)
        amount += popcount(starts)
        cells |= whole_lines(starts, step)
    return Reading(amount, cells & view.own)


@FEATURES.add("Threats", "Empty cells that would complete four in a row, now or later.")
def threats(view: Stones) -> Reading:
    return count(_threats(view))


@FEATURES.add(
    "Threats on the right row",
    "Threats on odd rows for Red and even rows for Yellow, where a filling board favors each.",
)
def parity_threats(view: Stones) -> Reading:
    return count(_threats(view) & (EVEN_ROWS if view.seat else ODD_ROWS))


@FEATURES.add("Stacked threats", "Threats right on top of another, so blocking one opens the next.")
def stacked_threats(view: Stones) -> Reading:
    return count(_threats(view) & _threats(view) << 1)


@FEATURES.add("Undercut threats", "Threats above one of the opponent's, which gets its turn first.")
def undercut_threats(view: Stones) -> Reading:
    return count(_threats(view) & cells_above(_threats(view.opposite())))


score = weighted_sum(FEATURES)
