"""A small neural network that values a position, in the manner of NNUE.

    pieces on squares  ──▶  256 units, clipped to 0…1  ──▶  16 units, cut off below 0  ──▶  score

The first layer is just a sum of one row of weights for each piece. All of it is done in integers,
which are quick and give the same score on every machine.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from search.games.checkers.bitboard import BITS
from search.native import (
    DOTS,
    LANES,
    clipped_dots,
    inline,
    kernel,
    lowest_bit,
    short_at,
    vector_at,
    vector_sum,
)

FILE = Path(__file__).parent.with_suffix(".npz")
INPUTS, LOWER_UNITS, UPPER_UNITS = 4 * BITS, 2 * LANES, DOTS

# What 1.0 is, as an integer, in the sums of each layer and in the weights of the last two.
_LOWER_ONE, _UPPER_WEIGHT_ONE, _OUTPUT_WEIGHT_ONE = 1024, 64, 16
_UPPER_ONE = _LOWER_ONE // 8 * _UPPER_WEIGHT_ONE
LOWER_LIMIT, UPPER_LIMIT = 1.2, 127 / _UPPER_WEIGHT_ONE
"""With weights no larger, 24 pieces and a bias fit 16 bits, and an upper weight fits a byte."""

# Where each part of the table begins, in bytes.
_ROW_BYTES = 2 * LOWER_UNITS
_LOWER_BIASES = INPUTS * _ROW_BYTES
_UPPER_WEIGHTS = _LOWER_BIASES + _ROW_BYTES
_UPPER_BIASES = _UPPER_WEIGHTS + UPPER_UNITS * LOWER_UNITS
_OUTPUT_WEIGHTS = _UPPER_BIASES + 2 * UPPER_UNITS
SIZE = _OUTPUT_WEIGHTS // 2 + UPPER_UNITS


class Layers(NamedTuple):
    """The weights as training keeps them, in floating point."""

    lower: Any
    lower_biases: Any
    upper: Any
    upper_biases: Any
    output: Any

    def table(self, scale: float) -> Any:
        """The weights as `network_score` reads them. An output of 1 is worth `scale` points."""
        by_half = self.upper.reshape(2, LANES, UPPER_UNITS).transpose(0, 2, 1)
        parts = [
            self.lower * _LOWER_ONE,
            self.lower_biases * _LOWER_ONE + 4,  # So that dividing by 8 rounds to the nearest.
            (by_half * _UPPER_WEIGHT_ONE).round().astype(np.int8).ravel().view(np.int16),
            self.upper_biases * _UPPER_ONE,
            self.output * scale * _OUTPUT_WEIGHT_ONE,
        ]
        return np.concatenate([it.ravel() for it in parts]).round().astype(np.int16)


@inline
def input_of(square: int, other: int, kings: int) -> int:
    """Own men come first, then own kings, and then the opponent's."""
    return (2 * (other >> square & 1) + (kings >> square & 1)) * BITS + square


@inline
def _through_half(table: int, half: int, own: int, other: int, kings: int) -> tuple[int, ...]:
    """What half of the lower units give each upper one. All at once would not fit the registers."""
    rows, pieces = table + half * _ROW_BYTES // 2, own | other
    sums = vector_at(rows + _LOWER_BIASES)
    while pieces:
        row = rows + input_of(lowest_bit(pieces), other, kings) * _ROW_BYTES
        sums = vector_sum(sums, vector_at(row))
        pieces &= pieces - 1
    return clipped_dots(sums, table + _UPPER_WEIGHTS + half * UPPER_UNITS * LANES)


@kernel
def network_score(table: int, own: int, other: int, kings: int) -> int:
    """In points, for the side to move."""
    left = _through_half(table, 0, own, other, kings)
    right = _through_half(table, 1, own, other, kings)
    total = 0
    for unit in range(UPPER_UNITS):
        upper = left[unit] + right[unit] + short_at(table + _UPPER_BIASES, unit)
        total += max(upper, 0) * short_at(table + _OUTPUT_WEIGHTS, unit)
    one = _UPPER_ONE * _OUTPUT_WEIGHT_ONE
    return (total + one // 2) // one


with np.load(FILE) as _stored:
    TABLE = _stored["table"]
if TABLE.shape != (SIZE,) or TABLE.dtype != np.int16:
    raise ImportError(f"{FILE} does not hold {SIZE} 16-bit entries")
