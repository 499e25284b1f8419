"""No file changes another's mark or games, whatever it does, and wherever it comes in the order."""

import csv
import random
import sys

import pytest

from tests.support.command import plyglass
from tests.support.side_effects import SIDE_EFFECTS, TOUCHY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="some side effects are Linux's")

NIM = """
from typing import NamedTuple

class Position(NamedTuple):
    left: int = 9
    turn: int = 0
    def moves(self): return [f"take {it}" for it in (1, 2) if it <= self.left]
    def play(self, move): return Position(self.left - int(move[-1]), 1 - self.turn)
    def winner(self): return 1 - self.turn
"""
RIGHT = ["ana.py", "ben.py", "cai.py"]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nim.py").write_text(NIM)
    sources = dict.fromkeys(RIGHT, TOUCHY)
    sources |= {f"{name}.py": f"{TOUCHY}\n{it}\n" for name, it in SIDE_EFFECTS.items()}
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    return list(sources)


def marks(files, workers):
    plyglass("check", "nim.py", *files, "--workers", workers, "--csv", "marks.csv")
    with open("marks.csv", encoding="utf-8-sig") as file:  # noqa: PTH123
        return {row["file"]: row for row in csv.DictReader(file)}


def test_each_mark_is_as_it_would_be_alone(files):
    alone = {name: row for file in files for name, row in marks([file], 1).items()}
    assert len(alone) == len(files)
    harmless = ["closes_stdout", "logs_to_a_file", "wraps_stdout", "lowers_recursion"]
    harmless += ["sets_an_alarm", "latin_1_name_\\udce9"]
    assert {alone[it]["passed"] for it in [*RIGHT, *(f"{it}.py" for it in harmless)]} == {"True"}
    assert "ValueError: \\ud800" in alone["raises_half_a_character.py"]["message"]
    for workers in (1, 3):
        assert marks(random.Random(workers).sample(files, len(files)), workers) == alone
