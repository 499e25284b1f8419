import itertools
import math
import re

import pytest

from search import Board, CodeError, Engine

BOARD = Board("connect-four", "44")


def test_a_function_gets_the_board_and_the_time_and_may_return_a_number():
    calls = []
    info = Engine(choose=lambda *it: calls.append(it) or 3, time=7).choose(BOARD)
    assert (info.move, info.pv, info.final, calls) == ("3", ["3"], True, [(BOARD, 7)])


def test_what_is_yielded_becomes_the_depths_and_the_answer():
    def choose(board, seconds):
        yield "1"
        yield {"move": 2, "depth": 1, "score": 0.5, "candidates": [{"move": 2, "score": 0.5}]}
        yield {"pv": [5, 5, 9], "depth": 2, "score": math.inf}
        yield {"nodes": 12}

    search = Engine(choose=choose, time=60).start(BOARD)
    info = search.result()
    assert (info.move, info.pv, info.score, info.nodes) == ("5", ["5", "5"], None, 12)
    assert [(it.depth, it.move) for it in search.depths()] == [(1, "2"), (2, "5")]
    assert search.depths()[0].candidates[0].score == 0.5


def test_the_last_move_in_time_is_played_and_the_player_is_stopped():
    ended = []

    def choose(board, seconds):
        try:
            yield "6"
            for _ in itertools.count():
                pass
        finally:
            ended.append(True)

    search = Engine(choose=choose, time=0.01).start(BOARD)
    assert search.result().move == "6"
    search.runner._thinking.join(30)
    assert ended


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ("9", "an illegal move: '9' is not a column"),
        (None, "None, not a move"),
        ({"move": 1, "scor": 1}, "the unknown field 'scor'. Did you mean 'score'?"),
        ({"move": 1, "score": math.nan}, "NaN as its score"),
        ({"move": 1, "depth": "deep"}, "'deep' as its depth"),
        ({"move": 1, "chance": 70}, "'70.0' as its chance"),
    ],
)
def test_a_bad_answer_is_refused_at_the_line_that_yielded_it(said, message):
    def choose(board, seconds):
        yield "1"
        yield said

    line = choose.__code__.co_firstlineno + 2
    with pytest.raises(CodeError, match=f"line {line}: choose gave {re.escape(message)}"):
        Engine(choose=choose, time=60).choose(BOARD)
