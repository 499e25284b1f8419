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


def optional_module(name):
    """A module of one of the extras, which CI always has."""
    return importlib.import_module(name) if os.environ.get("CI") else pytest.importorskip(name)
