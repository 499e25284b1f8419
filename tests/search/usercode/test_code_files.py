import json
import pickle
from dataclasses import replace

import pytest

from search import Board, CodeError, Engine, WeightError, explain, load_weights
from search.engine.explanation import static_score
from search.engine.recipe import SearchRecipe
from search.evaluation.files import from_text, to_text
from search.lab.recording import RecordingEngine
from tests.support.server import wait_until

BOARD = Board("connect-four", "44")
EVALUATE = """
def evaluate(board):
    column = [row[0] for row in board.grid]
    return 1.5 * (column.count("xo"[board.turn]) - column.count("ox"[board.turn]))
"""
CHOOSE = "\ndef choose(board, seconds):\n    return 7\n"
HOMEWORK = """
def minimax(board, depth, evaluate):
    if depth == 0 or board.outcome:
        return evaluate(board)
    return max(-minimax(board.play(it), depth - 1, evaluate) for it in board.legal_moves())
"""
FEATURES = '''
import search

@search.feature
def left_edge(board):
    """Stones in the first column."""
    column = [row[0] for row in board.grid]
    return column.count("xo"[board.turn]) - column.count("ox"[board.turn])

@search.feature
def center(board):
    return 0
'''


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "ana.py").write_text(text)
        return path

    return save


def test_a_file_searches_in_a_child_as_it_would_here_and_can_be_repeated(saved):
    path = saved(EVALUATE)
    engine = pickle.loads(pickle.dumps(Engine(code=path, depth=3, seed=1)))
    far, near = engine.start(BOARD), Engine(code=path, depth=3, seed=1, compiled=False).start(BOARD)
    assert replace(far.result(), seconds=0) == replace(near.result(), seconds=0)
    assert (far.result().move, far.result().score) == ("1", 1.5)
    assert [it.depth for it in far.depths()] == [1, 2, 3]
    assert (far.tree(), far.tree(2)) == (near.tree(), near.tree(2))

    timed = Engine(code=path, time=0.05).start(BOARD)
    stored = json.loads(json.dumps(SearchRecipe.of(timed).to_json()))
    again = SearchRecipe.from_json(stored, "connect-four").engine().choose(BOARD)
    assert (again.nodes, again.pv) == (timed.result().nodes, timed.result().pv)

    recorder = RecordingEngine(code=path, depth=3)
    assert recorder.trace(recorder.choose(BOARD))[0].visits[0].value == 1.5


def test_a_search_in_a_child_can_be_paused_and_stopped(saved):
    search = Engine(code=saved(EVALUATE), time=600).start(BOARD)
    wait_until(lambda: search.snapshot().nodes)
    search.pause()
    wait_until(lambda: search.snapshot().nodes == _a_little_later(search).nodes)
    paused_at = search.snapshot().nodes
    search.resume()
    wait_until(lambda: search.snapshot().nodes > paused_at)
    search.stop()
    assert search.result(30).final


def _a_little_later(search):
    seconds = search.snapshot().seconds
    wait_until(lambda: search.snapshot().seconds > seconds + 0.1)
    return search.snapshot()


def test_each_search_uses_the_file_as_last_saved_and_tells_of_prints(saved, capfd):
    engine = Engine(code=saved(CHOOSE))
    first = engine.start(BOARD)
    assert first.result().move == "7"
    saved("def choose(board, seconds):\n    print('thinking')\n    return 2")
    second = engine.start(BOARD)
    assert second.result().move == "2"
    assert SearchRecipe.of(first).version != SearchRecipe.of(second).version
    assert list(map(str, second.printed)) == ["ana.py, line 2 printed 'thinking'"]
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(
    ("text", "settings", "move"),
    [
        (EVALUATE + CHOOSE, {"time": 5}, "7"),
        (EVALUATE + CHOOSE, {"depth": 1}, "1"),
        (CHOOSE, {"depth": 1}, "7"),
        (HOMEWORK, {"depth": 1, "weights": {"center": 1}}, "4"),
        (FEATURES, {"depth": 1, "weights": {"left_edge": 2}}, "1"),
    ],
    ids=["both", "both and a depth", "choose and a depth", "homework", "features"],
)
def test_who_decides(saved, text, settings, move):
    assert Engine(code=saved(text), **settings).choose(BOARD).move == move


def test_a_file_with_nothing_to_play_says_so(saved):
    with pytest.raises(CodeError, match=r"ana\.py: it defines no evaluate"):
        Engine(code=saved("def evalute(board): return 0")).choose(BOARD)


@pytest.mark.slow
def test_a_player_that_never_answers_is_ended_at_its_line(saved):
    path = saved("def choose(board, seconds):\n    __import__('time').sleep(600)")
    with pytest.raises(CodeError, match=r"ana\.py, line 2: there was no move after 2.02 s"):
        Engine(code=path, time=0.01).choose(BOARD)


def test_features_count_beside_the_built_in_ones(saved):
    weights = load_weights({"center": 1}, "connect-four").with_code(saved(FEATURES))
    assert list(weights.user_features) == ["left_edge", "ana_center"]
    assert weights.features()[-2].description == "Stones in the first column."
    assert Engine(weights=weights).kind("connect-four").is_compilable

    weights, board = weights.changed({"left_edge": 2.5}), Board("connect-four", "1417")
    terms = {it.feature: it.contribution for it in explain(board, weights) if it.contribution}
    assert terms == {"center": -1, "left_edge": 5}
    assert static_score(board, weights) == 4
    info = Engine(weights=weights, depth=1, quiescence=False).choose(board)
    assert (info.move, info.score) == ("1", 6.5)


def test_weights_whose_file_is_missing_are_kept_whole_and_say_so(saved):
    text = to_text(load_weights({"left_edge": 3}, "connect-four", saved(FEATURES)))
    assert "ana.py" not in text
    kept = from_text(text, "connect-four")
    assert json.loads(to_text(kept)) == json.loads(text)
    assert kept.missing() == ["left_edge", "ana_center"]
    search = Engine(weights=kept, depth=1).start(BOARD)  # A server's scheduler must get this far.
    with pytest.raises(WeightError, match=r"'left_edge' is in ana\.py, which is not loaded"):
        search.result()
    assert Engine(weights=kept, code=saved(FEATURES), depth=1).choose(BOARD).move == "1"


@pytest.mark.parametrize("code", ["../ana", "/tmp/ana.py", "c:\\ana", "", 3])
def test_a_weights_file_cannot_name_a_path(code):
    with pytest.raises(WeightError, match="no folder"):
        load_weights({"weights": {}, "features": {"mine": {"code": code}}}, "connect-four")


@pytest.mark.slow
def test_an_evaluation_that_hangs_is_ended_at_its_line(saved):
    path = saved("import time\ndef evaluate(board):\n    time.sleep(600)")
    with pytest.raises(CodeError, match=r"ana\.py, line 3: one position has taken over 5 s"):
        Engine(code=path, depth=2).choose(BOARD)
