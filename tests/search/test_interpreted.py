"""`compiled=False` runs the source that is otherwise compiled."""

import ctypes
import gc
import subprocess
import sys
from dataclasses import replace

import pytest

from search import Board, Engine, SettingError
from tests.support.algorithms import SEARCHES
from tests.support.boards import random_boards, random_game
from tests.support.data import PROJECT

LIMITS = {"depth": {"depth": 4, "nodes": 1500, "noise": 3}, "rollouts": {"rollouts": 40}}


def both_ways(board, **settings):
    engines = (Engine(compiled=it, seed=1, **settings) for it in (False, True))
    return [replace(it.choose(board), seconds=0) for it in engines]


@pytest.mark.parametrize("algorithm", SEARCHES.values(), ids=SEARCHES)
def test_it_finds_all_that_the_machine_code_does(game, algorithm):
    [limits] = (it for name, it in LIMITS.items() if name in algorithm.settings)
    for board in (Board(game), *random_boards(game, 3)):
        interpreted, compiled = both_ways(board, algorithm=algorithm.name, **limits)
        assert interpreted == compiled


@pytest.mark.parametrize("algorithm", ["alphabeta", "pvs", "best", "mcts"])
def test_it_knows_the_same_repetitions(algorithm):
    board = random_game("checkers", 1, "B:WK32,K28:BK1,K5")[-2]
    interpreted, compiled = both_ways(board, algorithm=algorithm, nodes=1000)
    assert interpreted == compiled


def test_it_can_be_watched_and_stopped():
    search = Engine(compiled=False, time=600).start(Board("checkers"))
    search.stop()
    assert search.result(30).move in Board("checkers").legal_moves()


def test_a_search_leaves_no_storage_behind():
    def records_after_a_search():
        Engine(compiled=False, depth=2).choose(Board("connect-four"))
        gc.collect()
        return sum(issubclass(type(it), ctypes.Structure) for it in gc.get_objects())

    first = records_after_a_search()
    assert records_after_a_search() <= first


def test_only_python_can_ask_for_it():
    with pytest.raises(SettingError, match="True or False"):
        Engine(compiled="off")


@pytest.mark.slow
def test_a_debugger_stops_in_alphabeta_and_shows_the_position(tmp_path):
    (script := tmp_path / "mine.py").write_text(
        "from search import Board, Engine\n"
        "Engine(depth=2, compiled=False).choose(Board('connect-four', '12121'))\n"
    )
    source = PROJECT / "search" / "algorithms" / "alphabeta.py"
    line = 1 + source.read_text("utf-8").splitlines().index("    best = -INFINITY")
    typed = f"break {source}:{line}\ncontinue\np position\np depth, ply\nquit\n"
    command = [sys.executable, "-m", "pdb", script]
    said = subprocess.run(command, input=typed, cwd=PROJECT, capture_output=True, text=True).stdout
    assert "alphabeta()" in said
    blocked = "o . . . . . .\nx . . . . . .\nx o . . . . .\nx o . . . . .\nx to move\n"
    assert f"{blocked}(Pdb) (1, 1)" in said
