"""Guards around a call of a user's function: for what it raises, and for what it returns."""

import math
import numbers
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from search.core.errors import described
from search.process.errors import CodeError, blame, name_of


@contextmanager
def blamed(culprit: object) -> Iterator[None]:
    """Turn whatever the block raises into a CodeError, at the users' line or else at `culprit`."""
    try:
        yield
    except CodeError:
        raise
    except (Exception, SystemExit) as error:
        raise blame(error, culprit, outer_frames=2) from error


def finite(value: Any, function: object) -> int | float:
    """What `function` returned, as a plain number."""
    if isinstance(value, numbers.Integral):
        return int(value)
    if not isinstance(value, numbers.Real | Decimal):
        what = "None (is a return missing?)" if value is None else described(value)
        raise CodeError.at(function, f"{name_of(function)} returned {what}, not a number.")
    if not math.isfinite(value):
        what = "NaN" if math.isnan(value) else str(float(value))
        raise CodeError.at(function, f"{name_of(function)} returned {what}, not a finite number.")
    return float(value)
