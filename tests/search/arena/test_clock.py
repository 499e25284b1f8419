"""One clock for every player. The tests rest on a sleep never being shorter than was asked."""

import math
import re
import shlex
import sys
import time

import pytest

import search
from search import Engine, SettingError
from search.process import stopwatch
from tests.support.command import refusal
from tests.support.matches import first_move

NAP = 0.15
SLEEPERS = {
    "returns": "def choose(board, seconds):\n    nap()\n    return board.legal_moves()[0]",
    "yields": "def choose(board, seconds):\n    nap()\n    yield board.legal_moves()[0]",
    "evaluates": "def evaluate(board):\n    nap()\n    return 0",
    "searches": "def minimax(board, depth, evaluate):\n    nap()\n    return 0",
    "program": "for word, *rest in map(str.split, open(0)):\n"
    "    if word == 'game': print('ready', flush=True)\n"
    "    if word == 'legal': nap(); print('move', rest[0], flush=True)",
}


def sleeper(folder, kind, prelude=""):
    file = folder / f"{kind}.py"
    file.write_text(f"import time\n{prelude}\ndef nap(): time.sleep({NAP})\n{SLEEPERS[kind]}")
    command = shlex.join([sys.executable, str(file)])
    return f"command={command}" if kind == "program" else f"code={file}"


@pytest.mark.parametrize("kind", SLEEPERS)
@pytest.mark.slow
def test_every_kind_of_player_forfeits_for_an_overrun(tmp_path, kind):
    player = sleeper(tmp_path, kind) + ",time=0.01"
    result = search.match("tic-tac-toe", player, "random", 2, 1, openings="start", margin=0.02)
    assert re.search(r"used \S+ s on a move of 0.01 s.* the margin of 0.02 s", result.forfeits[0])
    assert result.seconds[0]["most"] >= result.seconds[0]["mean"] > 0.03


@pytest.mark.parametrize("kind", ["returns", "program"])
@pytest.mark.slow
def test_starting_and_loading_are_not_on_the_clock(tmp_path, kind):
    player = sleeper(tmp_path, kind, "time.sleep(0.5); time.sleep = abs") + ",time=0.05"
    assert not search.match("tic-tac-toe", player, "random", 2, 1).forfeits


def test_the_compiler_is_not_on_the_clock(tmp_path):
    """Loading a kernel holds this lock, so a `choose` that uses `Engine` does in each process."""
    (file := tmp_path / "ana.py").write_text(
        "import time\nfrom numba.core.compiler_lock import global_compiler_lock\n"
        "def choose(board, seconds):\n"
        "    with global_compiler_lock: time.sleep(0.3 * (len(board.moves) < 2))\n"
        "    return board.legal_moves()[0]"
    )
    assert not search.match("tic-tac-toe", file, "random", 2, 1, openings="start").forfeits


class Machine:
    """A clock that moves only when it is told to, and what Linux would say of one thread."""

    def __init__(self, folder, monkeypatch):
        self.now = self.worked = self.waited = 0
        self._file = folder / "self" / "task" / "1" / "schedstat"
        self._file.parent.mkdir(parents=True)
        self.spend()
        monkeypatch.setattr(stopwatch, "PROCESSES", folder)
        monkeypatch.setattr(stopwatch, "time", self)

    def spend(self, working=0, sleeping=0, waiting=0):
        self.now += working + sleeping + waiting
        self.worked += working
        self.waited += waiting
        self._file.write_text(f"0 {round(self.waited * 1e9)} 0")

    def perf_counter(self):
        return self.now

    def process_time(self):
        return self.worked


@pytest.mark.parametrize(
    ("spent", "margin", "forfeit"),
    [
        ({"working": 0.9, "waiting": 20}, 0, None),
        ({"working": 0.5, "sleeping": 0.8, "waiting": 20}, None, "1 s (1.3 s without its waits"),
        ({"working": 1.15}, None, "ran 0.3 s over in all, on 2 moves of 1 s"),
        ({"working": 1.15}, 0.8, None),
        ({"sleeping": 2.5}, math.inf, None),
    ],
)
def test_overruns_add_up_over_a_game_but_waiting_for_a_core_is_free(
    tmp_path, monkeypatch, spent, margin, forfeit
):
    machine = Machine(tmp_path, monkeypatch)

    def choose(board, seconds):
        machine.spend(**spent)
        return board.legal_moves()[0]

    given = {} if margin is None else {"margin": margin}
    player = Engine(choose=choose, time=1)
    result = search.match("tic-tac-toe", player, first_move, 2, openings="start", **given)
    assert [forfeit in it for it in result.forfeits] == ([True] * 2 if forfeit else [])


def test_a_search_does_not_go_on_calling_a_slow_evaluation_past_its_time():
    calls = []
    engine = Engine(evaluate=lambda board: calls.append(time.sleep(0.05)) or 0, time=0.1)
    engine.choose(search.Board("connect-four"))
    assert len(calls) <= 2


def test_compiled_games_are_timed_for_each_player():
    deep, shallow = search.match("connect-four", "nodes=50000", "depth=1", 4, 1).seconds
    assert 0 < shallow["mean"] <= shallow["most"]
    assert 0 < deep["mean"] < deep["most"]


@pytest.mark.parametrize("margin", ["-1", "nan", "soon", "", "1e99"])
def test_a_bad_margin_is_refused(margin):
    words = "margin must be a number of seconds"
    for command in ("match", "tournament"):
        assert words in refusal(command, "checkers", "random", "random", "--margin", margin)
    with pytest.raises(SettingError, match=words):
        search.match("checkers", "random", "random", margin=margin)
