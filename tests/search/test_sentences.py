"""Each kind of reason is worded, and the coach is loaded only when it is used."""

import ast
import importlib
import subprocess
import sys
from string import Formatter

import pytest

from search.coach import placing
from search.coach.coaching import Kind
from search.coach.sentences import MistakeReason, MoveReason, Remark, ThreatReason, words
from search.core.catalog import GAMES
from search.games.checkers.coach import sentences as checkers
from search.games.checkers.coach.exchanges import Captures
from search.games.connect_four.coach import sentences as connect_four
from search.games.tic_tac_toe.coach import sentences as tic_tac_toe
from tests.support.data import PROJECT

SAMPLES = {
    "list": ["2", "5"],
    "and also": ["2", "5"],
    "spaced": ["2", "5"],
    "clause": "Wins",
    "all": ["2", "5"],
    "any": ["2", "5"],
    "feature": GAMES["checkers"].features[0],
    "victims": [(14, True)],
    "captures": Captures(1, 0),
    "counted captures": Captures(1, 0),
    "piece": (14, True),
}
"""A value of each type that is not a number."""


def fields(kind):
    return {name: of for _, name, of, _ in Formatter().parse(kind.value) if name}


def kinds_called_in(path):
    """Each kind that a module makes a reason of, with the names of the arguments that it gives."""
    for call in ast.walk(ast.parse(path.read_bytes())):
        match call:
            case ast.Call(ast.Attribute(ast.Name(table), name)) if name.isupper():
                module = ".".join(path.relative_to(PROJECT).with_suffix("").parts)
                found = getattr(importlib.import_module(module.removesuffix(".__init__")), table, 0)
                if isinstance(found, type) and issubclass(found, Kind):
                    yield found[name], {it.arg for it in call.keywords}


def test_each_kind_is_used_gets_the_arguments_that_it_names_and_is_worded():
    paths = [it for top in ("search", "webapp") for it in (PROJECT / top).rglob("*.py")]
    calls = [it for path in paths if b"coach" in path.read_bytes() for it in kinds_called_in(path)]
    for kind, given in calls:
        assert fields(kind).keys() <= given, kind
    for table in Kind.__subclasses__():
        assert len(table) == len(table.__members__), "Two kinds with one sentence would be one."
        homes = [it for it in GAMES.values() if f".{it.folder.name}." in table.__module__]
        for kind in table:
            assert kind in dict(calls)
            reason = kind(**{name: SAMPLES.get(of, 1) for name, of in fields(kind).items()})
            assert all(words(reason, game) for game in homes or GAMES.values())


WORDED = {
    "connect-four": {
        "Forces a win": MoveReason.WINS(plies=None),
        "Forces a win within 1 more move": MoveReason.WINS(plies=2),
        "it got over 99% of the rollouts": Remark.ROLLOUTS(share=0.996),
        "Red threatens to win in 2 moves, starting with column 3, and also 5 and 6": (
            ThreatReason.LATER_WIN(rival=0, plies=3, moves=["3", "5", "6"])
        ),
        "Completes four on row 3": placing.Tactic.WIN(length=4, line=connect_four.Line.ROW(row=3)),
        "Keeps out of columns 2 and 5, where Red would win on top": connect_four.Aim.KEEPS_OUT(
            columns=["5", "2"], rival=0
        ),
    },
    "tic-tac-toe": {
        "on the top row": tic_tac_toe.Line.NUMBERED(number=0),
        "in the right column": tic_tac_toe.Line.NUMBERED(number=5),
    },
    "checkers": {
        "Trades a king for two men": checkers.Tactic.TRADE(gave=Captures(1, 1), took=Captures(2)),
        "Takes two pieces (9 and 18)": checkers.Tactic.CAPTURE(victims=[(9, True), (18, False)]),
        "Takes White's last pieces": checkers.Tactic.LAST_CAPTURE(rival=1, count=2),
        "Threatens to take the king on 14": checkers.Tactic.ATTACK(piece=(14, True)),
        "Passes up 22-18, which wins two pieces in 3 moves": MistakeReason.MISSES_PIECES(
            best="22-18", count=2, plies=5
        ),
    },
}


@pytest.mark.parametrize("game", WORDED)
def test_arguments_are_worded_as_their_types(game):
    assert [words(it, GAMES[game]) for it in WORDED[game].values()] == list(WORDED[game])


@pytest.mark.slow
def test_a_search_loads_no_coach():
    program = (
        "import sys; from search import Board, Engine;"
        f"[Engine(level=3).choose(Board(it)) for it in {[*GAMES]}];"
        "print([it for it in sys.modules if 'coach' in it.split('.')])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
