"""A small neural network that values a position, in the manner of NNUE.

    10 inputs that are on ──▶ 256 sums, clipped to 0…1 ──▶ 128 products ──▶ 16 units ──▶ score

The first layer only adds up one row of weights for each input. Multiplying those sums in pairs
lets a unit say "this and that", and halves the work of the next layer. All of it is done in
integers, which are quick and give the same score on every machine.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from search.games.checkers.value_network.inputs import FACTS, INPUTS, input_of
from search.native import inline
from search.native.vectors import (
    DOTS,
    LANES,
    bytes_at,
    dots,
    positive_dot,
    positive_product,
    saturated_sum,
)

FILE = Path(__file__).parent.with_suffix(".npz")
LOWER_UNITS, PRODUCTS, UPPER_UNITS = 2 * LANES, LANES, DOTS

# What 1.0 is, as an integer, in each part. A product is also stored less 128, to fit a byte.
_LOWER_ONE, _PRODUCT_OFFSET = 127, 128
_PRODUCT_ONE, _UPPER_WEIGHT_ONE, _OUTPUT_WEIGHT_ONE = _LOWER_ONE**2 / 64, 64, 16
_UPPER_ONE = round(_PRODUCT_ONE * _UPPER_WEIGHT_ONE)
_LOST_IN_DIVIDING = 0.15
LOWER_LIMIT, UPPER_LIMIT = 127 / _LOWER_ONE, 127 / _UPPER_WEIGHT_ONE
"""The largest weights that fit a byte."""

# Where each part of the table begins, in bytes. The last two have 32 bits for each number.
_UPPER_WEIGHTS = INPUTS * LOWER_UNITS
_UPPER_BIASES = _UPPER_WEIGHTS + UPPER_UNITS * PRODUCTS
_OUTPUT_WEIGHTS = _UPPER_BIASES + 4 * UPPER_UNITS
SIZE = _OUTPUT_WEIGHTS + 4 * UPPER_UNITS


class Layers(NamedTuple):
    """The weights as training keeps them, in floating point."""

    lower: Any
    upper: Any
    biases: Any
    output: Any

    def table(self, scale: float) -> Any:
        """The weights as `network_score` reads them. An output of 1 is worth `scale` points."""
        upper = (self.upper.T * _UPPER_WEIGHT_ONE).round()
        biases = self.biases * _UPPER_ONE + (_PRODUCT_OFFSET + _LOST_IN_DIVIDING) * upper.sum(1)
        small = self.lower * _LOWER_ONE, upper
        large = biases, self.output * scale * _OUTPUT_WEIGHT_ONE
        parts = [it.round().astype(np.int8).ravel() for it in small]
        return np.concatenate(parts + [it.round().astype(np.int32).view(np.int8) for it in large])


@inline
def network_score(table: int, own: int, other: int, kings: int) -> int:
    """In points, for the side to move."""
    row = table + input_of(0, own, other, kings) * LOWER_UNITS
    left, right = bytes_at(row), bytes_at(row + LANES)
    for fact in range(1, FACTS):
        row = table + input_of(fact, own, other, kings) * LOWER_UNITS
        left = saturated_sum(left, bytes_at(row))
        right = saturated_sum(right, bytes_at(row + LANES))
    upper = dots(positive_product(left, right), table + _UPPER_WEIGHTS)
    total = positive_dot(upper, table + _UPPER_BIASES, table + _OUTPUT_WEIGHTS)
    one = _UPPER_ONE * _OUTPUT_WEIGHT_ONE
    return (total + one // 2) // one


with np.load(FILE) as _stored:
    TABLE = _stored["table"]
if TABLE.shape != (SIZE,) or TABLE.dtype != np.int8:
    raise ImportError(f"{FILE} does not hold {SIZE} bytes")
