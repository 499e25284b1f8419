"""The reference data, which is kept outside the project."""

import importlib
import json
import os
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


def reference_path(name):
    folder = Path(os.environ.get("PLYGLASS_REFERENCE_DATA") or PROJECT.parent / "shared" / "data")
    if not (folder / name).exists():
        reason = f"{name} is not in {folder}; set PLYGLASS_REFERENCE_DATA"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return folder / name


def reference_lines(name):
    return [json.loads(line) for line in reference_path(name).read_text().splitlines()]


def optional_module(name, needs=()):
    """A module that is, or `needs`, one of the extras. CI always has them."""
    for extra in () if os.environ.get("CI") else needs or [name]:
        pytest.importorskip(extra)
    return importlib.import_module(name)
