import pytest

from search import Board, Engine
from search.lab.other_moves import score_every_move
from search.lab.recording import RecordingEngine
from search.lab.rollouts import replay_rollout
from search.usercode.loading import load_code
from search.usercode.marking.side_by_side import side_by_side
from tests.support.data import PROJECT
from tests.support.solutions import RIGHT, WRONG

KALAH = PROJECT / "examples" / "kalah.py"


def plain_value(board, depth):
    if depth == 0:
        return load_code(KALAH).evaluate(board)
    children = map(board.play, board.legal_moves())
    return max(plain_value(it, depth - 1) * (1 if it.turn == board.turn else -1) for it in children)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "pvs"])
def test_a_recorded_tree_follows_extra_turns(algorithm):
    board = Board(KALAH)
    recorder = RecordingEngine(algorithm=algorithm, depth=3)
    trace, moves = recorder.trace(recorder.choose(board))
    line = [board]
    for place, (visit, move) in enumerate(zip(trace.visits[1:], moves, strict=True), 1):
        line[visit.ply :] = [line[visit.ply - 1].play(line[visit.ply - 1].line([move])[0])]
        assert trace.is_max(place) == (line[-1].turn == 0)
        true = plain_value(line[-1], 3 - visit.ply) * (-1) ** line[-1].turn
        holds = {"": true == visit.value, "≥": true >= visit.value, "≤": true <= visit.value}
        assert holds[visit.bound]
    assert any(trace.is_max(place) for place, it in enumerate(trace.visits) if it.ply == 1)


def test_a_rollout_through_an_extra_turn_ends_as_it_says():
    board, extra_turns = Board(KALAH), 0
    for number in range(1, 40):
        rollout = replay_rollout(board, Engine(algorithm="mcts", rollouts=number, seed=1))
        end = Board.replay(KALAH, rollout.leaf.position, rollout.playout)
        assert rollout.chance == {0: 1, 1: 0, None: 0.5}[end.outcome.winner]
        extra_turns += rollout.leaf.moves[:1] == ["3"]
    assert extra_turns > 2


def test_other_moves_are_accounted_for_by_the_users_evaluation(tmp_path):
    (tmp_path / "ana.py").write_text("def evaluate(board):\n    return int(board.position[-1]) / 4")
    engine = Engine(code=tmp_path / "ana.py", depth=1)
    _, accounts = score_every_move(Board("connect-four"), engine)
    found = [(it.candidate.move, it.features["evaluate"][1], it.rest) for it in accounts]
    assert found == [(str(it), -it / 4, 0) for it in range(1, 8)]


def compared(folder, source, depth):
    (folder / "ana.py").write_text(source)
    return side_by_side(Board("tic-tac-toe", "519"), depth, 2, folder / "ana.py", "alphabeta", None)


def test_a_right_search_never_parts_from_the_textbook(tmp_path):
    found = compared(tmp_path, RIGHT["max and min"], 3)
    assert (found["parting"], found["fault"]) == (None, "")
    assert found["leaves"]["own"] == found["leaves"]["textbook"] < found["leaves"]["all"]


def test_a_missed_cut_is_marked_at_the_first_leaf_that_the_textbook_skips(tmp_path):
    found = compared(tmp_path, WRONG["alpha never raised"][0], 2)
    skipped = [place for place, it in enumerate(found["nodes"]) if it["textbook"] is None]
    assert found["parting"] == skipped[0]
    assert found["nodes"][skipped[0]]["own"]
