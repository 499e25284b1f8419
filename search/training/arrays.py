"""Dataclasses whose fields are arrays with a row for each thing."""

from typing import TypeVar

import numpy as np

T = TypeVar("T")


def joined(parts: list[T]) -> T:
    return type(parts[0])(
        *map(np.concatenate, zip(*(vars(it).values() for it in parts), strict=True))
    )
