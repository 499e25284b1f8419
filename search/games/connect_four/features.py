"""What Connect Four's evaluation counts. Each function measures one side."""

from typing import NamedTuple

from search.core.features import FeatureList, Reading, count
from search.games.connect_four.bitboard import (
    BOARD,
    BOTTOM_ROW,
    DIRECTIONS,
    EVEN_ROWS,
    FALLING,
    ODD_ROWS,
    RIGHT,
    RISING,
    cells_above,
    cells_in_fours,
    column_cells,
    fours_along,
    whole_lines,
    winning_cells,
)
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


@inline
def _right_rows(view: Stones) -> int:
    return EVEN_ROWS if view.seat else ODD_ROWS


@inline
def _standing_threats(view: Stones) -> int:
    return _threats(view) & _right_rows(view) & ~cells_above(_threats(view.opposite()))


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
    "Odd and even threats",
    "Threats on odd rows for Red and even rows for Yellow, where a filling board favors each.",
)
def parity_threats(view: Stones) -> Reading:
    return count(_threats(view) & _right_rows(view))


@FEATURES.add("Stacked threats", "Threats right on top of another, so blocking one opens the next.")
def stacked_threats(view: Stones) -> Reading:
    return count(_threats(view) & _threats(view) << 1)


@FEATURES.add("Undercut threats", "Threats above one of the opponent's, which gets its turn first.")
def undercut_threats(view: Stones) -> Reading:
    return count(_threats(view) & cells_above(_threats(view.opposite())))


@FEATURES.add(
    "The deciding threat",
    "Red's odd threat, or else Yellow's even one, with none of the opponent's below it.",
    is_costly=True,
)
def deciding_threat(view: Stones) -> Reading:
    cells = 0 if view.seat and _standing_threats(view.opposite()) else _standing_threats(view)
    return Reading(int(cells != 0), cells)


@FEATURES.add(
    "Odd and even stones",
    "Stones on odd rows above the first for Red, and on even rows for Yellow.",
)
def parity_stones(view: Stones) -> Reading:
    return count(view.own & _right_rows(view) & ~BOTTOM_ROW)


@FEATURES.add("Middle rows", "Stones in rows 3 and 4, which the most diagonals cross.")
def middle_rows(view: Stones) -> Reading:
    return count(view.own & BOTTOM_ROW * 0b001100)


@FEATURES.add(
    "A line by patience",
    "A line that lacks only odd cells for Red, or even ones for Yellow, above no opposing threat.",
    is_costly=True,
)
def patient_line(view: Stones) -> Reading:
    # Answering every move in its own column would, in the end, win just these cells.
    hoped = _right_rows(view) & ~view.other & ~cells_above(_threats(view.opposite()))
    cells = cells_in_fours(view.own | hoped)
    return Reading(int(cells != 0), cells)


@FEATURES.add(
    "Red's odd threat",
    "Red having a threat on an odd row with none of Yellow's below it, which usually wins.",
    is_costly=True,
)
def red_odd_threat(view: Stones) -> Reading:
    cells = 0 if view.seat else _standing_threats(view)
    return Reading(int(cells != 0), cells)


@FEATURES.add("Yellow's threats", "Yellow's threats alone, since more kinds are of use to Yellow.")
def yellow_threats(view: Stones) -> Reading:
    return count(_threats(view) if view.seat else 0)
