"""What the network sees: ten facts about a position, each of which turns on one input.

    8 blocks of four squares    what stands on each: 5⁴ fillings a block
    the material                how many pieces each side has, and who has the opposition
    the room to move            how many safe squares each side has, and whether a jump threatens

An input for a whole block, rather than for each piece, means fewer rows of weights to add up, and
each row already knows how neighbors help and hinder one another.
"""

import numpy as np

from search.games.checkers.bitboard import attackers, turned
from search.games.checkers.tempo import OWN_SYSTEM, safe_squares
from search.native import inline, popcount

FACTS = 10
_FILLINGS, _PIECE_COUNTS, _SAFE_COUNTS = 5**4, 13, 8
_MATERIAL = 8 * _FILLINGS
_ROOM = _MATERIAL + 2 * _PIECE_COUNTS**2
INPUTS = _ROOM + 2 * _SAFE_COUNTS**2

_BLOCK = 0b110011
"""Two neighboring squares of an even row, and the two in front of them."""
_IN_BASE_5 = np.array([int(f"{bits >> 4:b}{bits & 3:02b}", 5) for bits in range(64)])


@inline
def _block(number: int, own: int, other: int, kings: int) -> int:
    """A square's digit is 0 if empty, 1 for an own man, 2 for another's, and 2 more for a king."""
    corner = 9 * (number >> 1) + 2 * (number & 1)
    twos = _IN_BASE_5[other >> corner & _BLOCK] + _IN_BASE_5[kings >> corner & _BLOCK]
    return int(number * _FILLINGS + _IN_BASE_5[own >> corner & _BLOCK] + 2 * twos)


@inline
def _pair(own: int, other: int, counts: int) -> int:
    """The sizes of two sets of squares, as one number. A size is cut off below `counts`."""
    return min(popcount(own), counts - 1) * counts + min(popcount(other), counts - 1)


@inline
def input_of(fact: int, own: int, other: int, kings: int) -> int:
    """The input that one of the `FACTS` turns on."""
    if fact < FACTS - 2:
        return _block(fact, own, other, kings)
    if fact == FACTS - 2:
        has_opposition = popcount((own | other) & OWN_SYSTEM) & 1
        return _MATERIAL + 2 * _pair(own, other, _PIECE_COUNTS) + has_opposition
    theirs = safe_squares(turned(other), turned(own), turned(kings))
    is_threatened = attackers(own, other, kings) != 0
    return _ROOM + 2 * _pair(safe_squares(own, other, kings), theirs, _SAFE_COUNTS) + is_threatened
