"""The compile cache, whose faults show only in a second process."""

import os
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

from search import Board, perft
from search.core.game import GAMES
from search.native import kernel_folder, methods
from tests.support.data import PROJECT
from tests.support.exercise import exercise

PERFT = "import search; print(search.perft(search.Board('connect-four'), 4))"


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=PROJECT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_every_kernel_gives_the_same_results_from_the_warm_cache():
    expected = [exercise(game) for game in GAMES]
    code = (
        "from tests.support.exercise import *; from search.native import fresh_compilations;"
        f"print(([exercise(game) for game in {list(GAMES)}], fresh_compilations()))"
    )
    assert python(code) == str((expected, 0))


def test_a_damaged_cache_is_compiled_again(tmp_path):
    perft(Board("connect-four"), 1)
    copy = shutil.copytree(kernel_folder(), tmp_path / "kernels" / kernel_folder().name)
    files = list(copy.rglob("*.nbc"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:100])
    assert python(PERFT, PLYGLASS_CACHE_DIR=str(tmp_path)) == "2401"


def test_the_engine_works_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert python(PERFT, PLYGLASS_CACHE_DIR=str(tmp_path / "file")) == "2401"


def test_two_position_classes_may_not_share_a_name():
    with pytest.raises(TypeError, match="rename one"):
        methods(NamedTuple("CheckersPosition", [("cells", int)]))
