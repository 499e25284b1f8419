"""ln N and 1/√N from tables. Working out either would slow Monte Carlo search by a tenth."""

import math

import numpy as np

from search.native import bit_length, inline

_BITS = 12
TABLE_SIZE = 1 << _BITS
_INVERSE_ROOT, _LOGARITHM = range(2)
# As rows of one array they have one address, which selection can keep in a register.
_TABLES = np.array(
    [
        [math.inf, *(1 / math.sqrt(it) for it in range(1, TABLE_SIZE))],
        [-math.inf, *map(math.log, range(1, TABLE_SIZE))],
    ]
)
_LN_2 = math.log(2)


@inline
def ln(number: int) -> float:
    """Exact below 4,096. A larger number is halved until it fits, and is off by under 0.0005."""
    if number < TABLE_SIZE:
        return float(_TABLES[_LOGARITHM, number])
    halvings = bit_length(number >> _BITS)
    return float(_TABLES[_LOGARITHM, number >> halvings] + halvings * _LN_2)


@inline
def inverse_sqrt(number: int) -> float:
    if 0 < number < TABLE_SIZE:
        return float(_TABLES[_INVERSE_ROOT, number])
    return 1 / math.sqrt(number)
