"""Dataclasses whose fields are arrays with a row for each thing, and their files."""

import io
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")


def joined(parts: list[T]) -> T:
    fields = zip(*(vars(it).values() for it in parts), strict=True)
    return type(parts[0])(*map(np.concatenate, fields))


def packed(**arrays: Any) -> bytes:
    """The contents of an `.npz` file."""
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()
