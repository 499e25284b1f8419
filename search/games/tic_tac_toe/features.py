"""What the tic-tac-toe evaluation counts. Cell n is bit n − 1, in reading order."""

from typing import NamedTuple

from search.core.features import FeatureList, Reading, count
from search.native import inline, methods, popcount

BOARD = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)


@inline
def winning_cells(own: int, other: int) -> int:
    cells = 0
    for line in LINES:
        if popcount(own & line) == 2:
            cells |= line & ~(own | other)
    return cells


@methods
class Marks(NamedTuple):
    own: int
    other: int

    def opposite(self) -> "Marks":
        return Marks(self.other, self.own)

    def pieces_of_kind(self, kind: int) -> int:
        return self.own


FEATURES = FeatureList()


@FEATURES.add("Center", "A mark in the middle, which four lines cross.")
def center(view: Marks) -> Reading:
    return count(view.own & 0o020)


@FEATURES.add("Corners", "Marks in the corners, which three lines cross.")
def corners(view: Marks) -> Reading:
    return count(view.own & 0o505)


@FEATURES.add("Threats", "Empty cells that would complete three in a row.")
def threats(view: Marks) -> Reading:
    return count(winning_cells(view.own, view.other))
