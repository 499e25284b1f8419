"""The manual's recipe, followed in a copy of the engine."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.data import PROJECT

FEATURE = """

@FEATURES.add("Last cell", "A mark in cell 9.")
def last_cell(view: Marks) -> Reading:
    return count(view.own & 0o400)
"""
SCORE = """
from search import Board, Engine
engine = Engine(depth=1, weights={"last_cell": 7}, compiled=False)
print(engine.choose(Board("tic-tac-toe", "51")).score)
"""


@pytest.mark.slow
def test_a_feature_at_the_end_of_the_file_counts_in_the_evaluation_that_is_searched(tmp_path):
    copy = shutil.copytree(PROJECT / "search", tmp_path / "search")
    with (copy / "games" / "tic_tac_toe" / "features.py").open("a") as file:
        file.write(FEATURE)
    environment = os.environ | {"PLYGLASS_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", SCORE], cwd=tmp_path, env=environment)
    assert float(printed) == 7
