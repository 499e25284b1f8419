"""Learned patterns: a table of values for every way that a small region can be filled.

The regions are the nine overlapping blocks of 4×4 squares, and each side's three back rows. A
square is empty or holds one of two kinds of piece, so a region's filling is a number in base 3.
"""

from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from search.native import inline, methods, popcount, short_at

FILE = Path(__file__).with_name("patterns.npz")
UNITS_PER_POINT = 16
_LATE_TABLES_FROM = 13

_BLOCKS = (0, 1, 2, 9, 10, 11, 18, 19, 20)
_BLOCK_SIZE, _ROWS_SIZE = 3**8, 3**12
_FAMILY_SIZE = len(_BLOCKS) * _BLOCK_SIZE
_EARLY_MEN, _LATE_MEN, _OWN_KINGS, _OTHER_KINGS, _NEAR_ROWS = (n * _FAMILY_SIZE for n in range(5))
_FAR_ROWS = _NEAR_ROWS + _ROWS_SIZE
SIZE = _FAR_ROWS + _ROWS_SIZE

_IN_BASE_3 = np.array([int(f"{bits:b}", 3) for bits in range(1 << 12)], np.int32)


class Tables(Protocol):
    """The entries. Training puts others in their place, which learn from being read."""

    def pattern_entry(self, index: int) -> float: ...


@inline
def _filling(ones: int, twos: int) -> int:
    return int(_IN_BASE_3[ones] + 2 * _IN_BASE_3[twos])


@inline
def _block(pieces: int, corner: int) -> int:
    """The eight squares of a block, as eight bits."""
    window = pieces >> corner & 0b110011000110011
    return (window | window >> 7) & 255


@inline
def _blocks(tables: Tables, family: int, ones: int, twos: int) -> float:
    total = tables.pattern_entry(family + _filling(_block(ones, 0), _block(twos, 0)))
    for number in range(1, len(_BLOCKS)):
        filling = _filling(_block(ones, _BLOCKS[number]), _block(twos, _BLOCKS[number]))
        total += tables.pattern_entry(family + number * _BLOCK_SIZE + filling)
    return total


@inline
def pattern_sum(tables: Tables, own: int, other: int, kings: int) -> float:
    """The entries for a position, seen from the side to move, added up."""
    men, theirs = own & ~kings, other & ~kings
    phase = _LATE_MEN if popcount(own | other) <= _LATE_TABLES_FROM else _EARLY_MEN
    near = _filling(men & 255 | men >> 1 & 0xF00, theirs & 255 | theirs >> 1 & 0xF00)
    far = _filling(men >> 22 & 15 | men >> 23 & 0xFF0, theirs >> 22 & 15 | theirs >> 23 & 0xFF0)
    total = tables.pattern_entry(_NEAR_ROWS + near) + tables.pattern_entry(_FAR_ROWS + far)
    total += _blocks(tables, phase, men, theirs)
    if own & kings:
        total += _blocks(tables, _OWN_KINGS, own & kings, other)
    if other & kings:
        total += _blocks(tables, _OTHER_KINGS, own, other & kings)
    return total


with np.load(FILE) as _stored:
    ENTRIES = _stored["entries"]
if ENTRIES.shape != (SIZE,) or ENTRIES.dtype != np.int16:
    raise ImportError(f"{FILE} does not hold {SIZE} 16-bit entries")


@methods
class LearnedTables(NamedTuple):
    address: int

    def pattern_entry(self, index: int) -> float:
        return short_at(self.address, index)
