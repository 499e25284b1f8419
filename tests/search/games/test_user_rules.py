"""A class whose positions change, or are left to chance, is refused as it is loaded."""

import pytest

from search import Board, CodeError, perft
from search.usercode.games import conformance
from tests.support.solutions import edited

RACE = """
import random

SHARED = {}

class Position:
    def __init__(self, rows=None, turn=0):
        self.rows, self.turn = rows or [[0], [0]], turn

    def moves(self):
        moves = ["1", "2", "3"] if max(self.rows)[0] < 30 else []
        return moves

    def play(self, move):
        rows = [list(it) for it in self.rows]
        rows[self.turn][0] += int(move)
        return Position(rows, 1 - self.turn)

    def winner(self):
        return int(self.rows[1] > self.rows[0])

    def grid(self):
        return tuple(f"{it[0]:2}" for it in self.rows)
"""
COPY, STEP, MOVES = "[list(it) for it in self.rows]", "+= int(move)", "return moves"
CHANCE = "line 14: .*, play must give the same position each time"
CHANGED = "line 14: .*, play changed the position that it was given"
RERUN = "line 6: .*, the game was not the same when its file was run again"

BROKEN = {
    "a start drawn as it loads": (
        ("{}", "{0: random.randrange(2)}", "[[0], [0]]", "[[SHARED[0]], [0]]"),
        RERUN,
    ),
    "a deck shuffled as it loads": (
        ("{}", "random.Random().sample(range(30), 30)", STEP, f"{STEP} + SHARED[min(rows)[0]] % 2"),
        RERUN,
    ),
    "a class's score that only decides the winner": (
        (
            *("import random", "", "Position:\n", "Position:\n    score = [0]\n"),
            *(STEP, f"{STEP}; self.score[0] += 1"),
            *("self.rows[1] > self.rows[0]", "self.score[0] > 60"),
        ),
        RERUN,
    ),
    "a die": ((STEP, "+= random.randint(1, 6)"), CHANCE),
    "a rare die": ((STEP, f"{STEP} + (random.random() < 0.0005)"), CHANCE),
    "a late die": ((STEP, f"{STEP} + (min(rows)[0] > 26) * random.getrandbits(1)"), CHANCE),
    "a die for one move": ((STEP, f"{STEP} + (move == '2' and random.random() < 0.5)"), "'2' gave"),
    "a die that is not shown": (
        ("    def grid", "    def _", STEP, f"{STEP} + id(SHARED.setdefault(len(SHARED), [])) % 7"),
        CHANCE,
    ),
    "a count of all moves": (
        (STEP, f"{STEP} + SHARED.setdefault(len(SHARED), len(SHARED) % 2)"),
        CHANCE,
    ),
    "a random start": (("[[0], [0]]", "[[random.random()], [0]]"), r"Position\(\) must give"),
    "no copy": ((COPY, "self.rows"), CHANGED),
    "shared rows": ((COPY, "self.rows[:]"), CHANGED),
    "shared rows, late": ((COPY, f"self.rows if max(self.rows)[0] > 25 else {COPY}"), CHANGED),
    "a shared score that is not shown": (
        (
            STEP,
            f"{STEP}; self.score[0] += 1",
            "self.rows, self.turn =",
            "self.score = [0, 0]; self.rows, self.turn =",
        ),
        CHANGED,
    ),
    "itself": ((COPY, "self.rows", "Position(rows, 1 - self.turn)", "self"), CHANGED),
    "a class attribute": (
        ("self.rows, self.turn = rows or", "Position.rows, self.turn = rows or"),
        CHANGED,
    ),
    "a spoiled default": (("rows=None", "rows=[[28], [0]]", COPY, "self.rows"), CHANGED),
    "shuffled moves": (
        (MOVES, "return random.sample(moves, len(moves))"),
        "line 10: .*, moves gave",
    ),
    "moves that are used up": (
        (MOVES, "return moves and SHARED.setdefault(0, moves)", STEP, f"{STEP}; SHARED[0].pop()"),
        CHANGED,
    ),
    "a winner by lot": (
        ("int(self.rows[1] > self.rows[0])", "random.getrandbits(1)"),
        "winner gave",
    ),
    "a winner in a global": (
        (STEP, f"{STEP}; SHARED[0] = self.turn", "int(self.rows[1] > self.rows[0])", "SHARED[0]"),
        "must hold all of its own state",
    ),
    "a winner that sweeps up": (
        ("return int(self.rows[1] > self.rows[0])", "self.rows[0] = [99]; return 0"),
        "line 19: .*, winner changed the position",
    ),
    "a grid that turns the board": (
        ("return tuple(", "self.rows.reverse(); return tuple("),
        "line 22: .*, grid gave two answers",
    ),
    "an evaluation that moves": (
        ("class ", "def evaluate(board):\n    board.state.turn ^= 1\n    return 0\n\nclass "),
        "line 6: evaluate changed the position",
    ),
}
RIGHT = {
    "plain": (),
    "kept moves": (MOVES, "return vars(self).setdefault('kept', moves)"),
    "kept children": (
        "return Position(rows, 1 - self.turn)",
        "return vars(self).setdefault(move, Position(rows, 1 - self.turn))",
    ),
    "numbered positions": (
        "self.rows, self.turn =",
        "SHARED[self] = self.n = len(SHARED)\n        self.rows, self.turn =",
    ),
    "seeded numbers": (STEP, f"{STEP} + random.Random(move).getrandbits(1)"),
    "a deck from a seed": (
        *("{}", "random.Random(1).sample(range(30), 30)"),
        *(STEP, f"{STEP} + SHARED[min(rows)[0]] % 2"),
    ),
    "random keys for a hash": (
        *("{}", "[random.getrandbits(64) for _ in range(40)]"),
        *("    def grid", "    def __hash__(self): return SHARED[self.rows[0][0]]\n    def grid"),
    ),
    "a random evaluation": ("class ", "def evaluate(board):\n    return random.random()\nclass "),
}


def saved(folder, edits):
    (folder / "race.py").write_text(edited(RACE, *edits))
    return str(folder / "race.py")


@pytest.fixture
def unhurried(monkeypatch):
    """So that a busy machine plays the same games."""
    for name in ("MOST_SECONDS", "SECONDS_FOR_GAMES", "SECONDS_FOR_DICE"):
        monkeypatch.setattr(conformance, name, 60)
    monkeypatch.setattr(conformance, "PLIES_TRIED", 200)


@pytest.mark.parametrize("name", BROKEN)
def test_a_class_that_breaks_a_rule_is_refused_each_time_with_that_rule(tmp_path, unhurried, name):
    edits, words = BROKEN[name]
    game = saved(tmp_path, edits)
    for _ in range(2):
        with pytest.raises(CodeError, match=words):
            Board(game)


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.slow
def test_a_class_may_keep_what_does_not_change_its_answers(tmp_path, name):
    assert perft(Board(saved(tmp_path, RIGHT[name])), 4) == 3**4


def test_a_move_that_never_ends_does_not_keep_a_game_from_loading(tmp_path, monkeypatch):
    monkeypatch.setattr(conformance, "MOST_SECONDS", 0.05)
    edits = "    def grid", "    def _", STEP, f"{STEP}\n        while move == '3': pass"
    assert Board(saved(tmp_path, edits)).play("1").turn == 1
