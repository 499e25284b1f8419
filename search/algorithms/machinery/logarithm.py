"""√(ln N) from a table. With `math.log`, Monte Carlo search would take a tenth longer.

The curve is cut into pieces, each of which is nearly a straight line. Up to 128 every whole number
begins a piece. From there on, the pieces double in width whenever N doubles.
"""

import math

import numpy as np

from search.native import bit_length, inline

_PIECES = 64
"""For each doubling of N."""
_DOUBLINGS = 44
"""Enough for years of search."""


def _line(piece: int) -> tuple[float, float]:
    """The intercept and the slope of the line between the ends of a piece."""
    doublings = max(piece // _PIECES - 1, 0)
    start, width = max(piece - doublings * _PIECES, 1) << doublings, 1 << doublings
    low, high = math.sqrt(math.log(start)), math.sqrt(math.log(start + width))
    slope = (high - low) / width
    return low - slope * start, slope


_LINES = np.array([_line(piece) for piece in range(_DOUBLINGS * _PIECES)])


@inline
def sqrt_log(number: int) -> float:
    """√(ln N), to within 0.00001."""
    doublings = bit_length(number // (2 * _PIECES))
    piece = doublings * _PIECES + (number >> doublings)
    return float(_LINES[piece, 0] + _LINES[piece, 1] * number)
