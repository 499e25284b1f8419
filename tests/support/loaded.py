"""A folder of users' code, and a server that has loaded it."""

from textwrap import dedent

from tests.support.server import Client

FIRST_COLUMN = "def choose(board, seconds):\n    return board.legal_moves()[0]\n"
CENTER = """
def evaluate(board):
    column = "".join(row[3] for row in board.grid)
    lead = column.count("x") - column.count("o")
    return 1000.25 * (-lead if board.turn else lead)
"""
THINKER = """
def choose(board, seconds):
    yield {"move": "2", "depth": 1, "score": -1.5, "nodes": 7}
    yield {"move": "6", "depth": 2, "score": 40, "nodes": 56, "pv": ["6", "1"]}
"""
FEATURES = """
import search

@search.feature
def left_edge(board):
    "Stones in the first column."
    column = "".join(row[0] for row in board.grid)
    lead = column.count("x") - column.count("o")
    return -lead if board.turn else lead
"""


def save(folder, stem, source):
    (path := folder / f"{stem}.py").write_text(dedent(source).lstrip("\n"))
    return path


def failure(tab: Client):
    return tab.thought(lambda it: it["stage"] == "failed")["notice"]


def chosen(tab: Client):
    return tab.thought(lambda it: it["move"])
