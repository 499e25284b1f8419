"""ln N from a table. With `math.log`, Monte Carlo search would take a tenth longer."""

import math

import numpy as np

from search.native import bit_length, inline

_BITS = 12
_LOGARITHMS = np.array([-math.inf, *map(math.log, range(1, 1 << _BITS))])
_LN_2 = math.log(2)


@inline
def ln(number: int) -> float:
    """Exact below 4,096. A larger number is halved until it fits, and is off by under 0.0005."""
    if number < len(_LOGARITHMS):
        return float(_LOGARITHMS[number])
    halvings = bit_length(number >> _BITS)
    return float(_LOGARITHMS[number >> halvings] + halvings * _LN_2)
