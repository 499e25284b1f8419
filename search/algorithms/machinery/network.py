"""A small policy and value network, run inside the search.

    inputs (one for each set bit of the position's planes) → first → second → value and policy

Few inputs are set and most units are silent, so each layer only adds up the rows that matter.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from search.core.position import PLANES, Position
from search.native import inline, lowest_bit, methods

MAX_UNITS = 512


@methods
class Network(NamedTuple):
    """Each layer's last row is its bias. Output 0 is the value, and the rest the policy."""

    first: Any
    second: Any
    heads: Any
    """Transposed: a row for each output, with its bias last."""

    def forward(self, position: Position, lower: Any, upper: Any) -> None:
        """Leave the two hidden layers in `lower` and `upper`."""
        first, second = self.first, self.second
        width = (len(first) - 1) // PLANES
        _begin(lower, first[-1])
        for number, plane in enumerate(position.planes()):
            while plane:
                _add_row(lower, first[number * width + lowest_bit(plane)], 1)
                plane &= plane - 1
        _begin(upper, second[-1])
        for unit in range(len(second) - 1):
            if lower[unit] > 0:
                _add_row(upper, second[unit], lower[unit])

    def output(self, index: int, upper: Any) -> float:
        row = self.heads[index]
        total = row[-1]
        for unit in range(len(row) - 1):
            total += row[unit] * max(upper[unit], _ZERO)
        return float(total)

    def expected_result(self, upper: Any) -> float:
        """For the side to move, from 0 to 1."""
        return 1 / (1 + math.exp(-max(self.output(0, upper), -30.0)))

    def move_logit(self, position: Position, move: int, upper: Any) -> float:
        return self.output(1 + policy_index(position, move), upper)


_ZERO = np.float32(0)


@inline
def policy_index(position: Position, move: int) -> int:
    """The board is seen from the side to move, so the slot's last bit, the side, is dropped."""
    return position.move_slot(move) >> 1


@inline
def _begin(units: Any, bias: Any) -> None:
    for unit in range(len(bias)):
        units[unit] = bias[unit]


@inline
def _add_row(units: Any, row: Any, factor: Any) -> None:
    scale = np.float32(factor)
    for unit in range(len(row)):
        units[unit] += scale * row[unit]
