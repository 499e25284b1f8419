"""Every parser either reads spoiled text or refuses it in one short line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search import Board, InputError
from search.arena.players import read_description
from search.engine.settings import Settings
from search.evaluation.files import from_text
from search.lab.tree_text import read_tree
from search.paths.graph_text import read_graph
from search.paths.puzzle import Puzzle
from search.records import read_games, write_game
from tests.support.data import PROJECT
from tests.support.junk import spoiled_text
from webapp.config import read_public_url
from webapp.limits import Limits
from webapp.play.setup import read_query

WEIGHTS = """{"format": 1, "game": "checkers", "name": "A", "scale": 90, "weights": {"men": 1.5},
"features": {"corner": {"cells": [1, 2], "piece": "king"}}}"""


def read_and_write(game):
    return lambda text: [write_game(it.record) for it in read_games(game, text) if it.record]


PARSERS = {
    "connect-four": (lambda it: Board("connect-four", it).legal_moves(), "4455"),
    "tic-tac-toe": (lambda it: Board("tic-tac-toe", it).legal_moves(), "519"),
    "fen": (lambda it: Board("checkers", it).legal_moves(), "B:W18,K24,27-29:B12,K16"),
    "move": (Board("checkers", "B:W14,23:B9").play, "9x18x27"),
    "pdn": (
        read_and_write("checkers"),
        (PROJECT / "tests/fixtures/annotated.pdn").read_text("utf-8"),
    ),
    "move strings": (read_and_write("connect-four"), "Title\n1. 4 4 2. 5 5 * # A comment\n1,2"),
    "weights": (lambda it: from_text(it, "checkers"), WEIGHTS),
    "tree": (read_tree, "[[3, -1.5], (2, {4, 6})]"),
    "graph": (lambda it: read_graph(it, "S", "G"), "S A 1\nA > G 2.5\nA 2"),
    "puzzle": (lambda it: Puzzle(it, "123456780"), "1 2 3 4 5 6 7 _ 8"),
    "player": (lambda it: Settings.of(read_description(it)), "algorithm=pvs,time=0.5,killers=off"),
    "address": (
        lambda it: read_query("checkers", it, lambda _: []),
        "side=none&first.depth=3&moves=11-15",
    ),
    "public url": (read_public_url, "https://games.example.org:8443/"),
    "limit": (lambda it: Limits.read([it]), "tabs=20"),
}


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=150)
@given(st.data())
def test_spoiled_text_is_read_or_refused(name, data):
    parse, good = PARSERS[name]
    parse(good)
    message = ""
    try:
        parse(data.draw(spoiled_text(good)))
    except InputError as error:
        message = str(error)
    assert len(message) < 700
    assert "\n" not in message
