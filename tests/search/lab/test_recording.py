"""The lab's views of the searches that play."""

import math
from unittest.mock import Mock

import pytest

from search import Board, Engine, load_weights
from search.lab.comparison import effort_by_depth
from search.lab.recording import TRACE_WIN, RecordingEngine
from search.lab.rollouts import replay_rollout
from search.process.pacing import pacing
from tests.support.boards import random_boards


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "pvs"])
@pytest.mark.parametrize("capacity", [0, 50_000])
def test_a_recorded_search_is_the_unrecorded_one(game, algorithm, capacity):
    for board in random_boards(game, 5):
        recorder = RecordingEngine(capacity, algorithm=algorithm, depth=4)
        recorded, plain = (
            recorder.choose(board),
            list(Engine(algorithm=algorithm, depth=4).analyze(board)),
        )
        assert (recorded.score, recorded.nodes, recorded.pv) == (
            plain[-1].score,
            plain[-1].nodes,
            plain[-1].pv,
        )
        trace, _ = recorder.trace(recorded)
        sign = {"win": 1, "loss": -1}.get(recorded.proven)
        value = sign * (TRACE_WIN - recorded.plies) if sign else recorded.score or 0
        assert trace.visits[0].value == value
        assert sum(it.ply == 1 and not it.role for it in trace.visits) == len(board.legal_moves())
        if recorded.score:
            in_last_depth = plain[-1].nodes - plain[-2].nodes
            assert sum((not it.role) + it.unrecorded for it in trace.visits) == in_last_depth


def test_each_recorded_node_follows_from_its_children():
    recorder = RecordingEngine(depth=6)
    trace, _ = recorder.trace(recorder.choose(Board("checkers")))
    children = {}
    for visit in reversed(trace.visits):
        below = children.pop(visit.ply + 1, [])[::-1]
        alpha, beta, is_max = visit.alpha, visit.beta, visit.ply % 2 == 0
        for child in below:
            assert (child.alpha, child.beta) == (alpha, beta)
            alpha, beta = (
                (max(alpha, child.value), beta) if is_max else (alpha, min(beta, child.value))
            )
            assert child.causes_cut == (alpha >= beta)
        if below:
            assert visit.value == (max if is_max else min)(it.value for it in below)
        children.setdefault(visit.ply, []).append(visit)
    assert max(it.ply for it in trace.visits) > 6


def test_minimax_has_no_cut_and_no_bound():
    recorder = RecordingEngine(algorithm="minimax", depth=3)
    trace, _ = recorder.trace(recorder.choose(Board("connect-four")))
    assert not any(it.causes_cut or it.bound for it in trace.visits)


@pytest.mark.parametrize(("weights", "depth"), [("default", 15), ("patterns", 9)])
def test_pvs_is_recorded_with_its_trials_and_shortcuts(weights, depth):
    recorder = RecordingEngine(algorithm="pvs", weights=weights, depth=depth)
    *_, earlier, info = recorder.analyze(Board("checkers"))
    visits = recorder.trace(info)[0].visits
    assert sum(it.exit == "table" for it in visits) == info.table_cuts - earlier.table_cuts > 0
    assert {"static_lead", "probed_lead", "horizon", "searched"} < {it.exit for it in visits}
    assert {it.role for it in visits} == {"", "trial", "probe"}
    children, reduced = {}, 0
    for visit in reversed(visits):
        below = children.pop(visit.ply + 1, [])[::-1]
        taken = [it for it in below if not it.role]
        assert bool(below) == (visit.exit == "searched") or visit.exit in ("", "horizon")
        if below:
            assert visit.value == (min if visit.ply % 2 else max)(it.value for it in taken)
            assert not any(it.causes_cut for it in below[:-1])
            assert not below[-1].role
        reduced += any(it.depth < visit.depth - 1 for it in taken)
        children.setdefault(visit.ply, []).append(visit)
    assert reduced


def test_move_order_decides_the_effort():
    *_, row = effort_by_depth(Board("connect-four"), load_weights("hand-set", "connect-four"), 4)
    assert row["minimax"] == 1 + 7 + 49 + 343 + 2401
    assert row["best"] == sum(7 ** math.ceil(d / 2) + 7 ** (d // 2) - 1 for d in range(5))
    assert row["best"] <= min(row["engine"], row["natural"])
    assert row["natural"] < row["worst"] <= row["minimax"]


@pytest.mark.parametrize("number", [1, 2, 9, 60, 500])
@pytest.mark.parametrize("algorithm", ["mcts", "puct"])
def test_a_replayed_rollout_is_the_one_that_the_search_makes(game, algorithm, number):
    board, engine = (
        Board(game),
        Engine(algorithm=algorithm, rollouts=number, seed=4, exploration=0.9),
    )
    rollout, after = replay_rollout(board, engine), engine.choose(board)
    root = rollout.levels[0]
    assert {it.move: it.visits + (it.move == root.chosen) for it in root.choices} == {
        it.move: it.visits for it in after.candidates
    }
    for level in rollout.levels:
        values = {
            it.move: (it.prior or math.inf)
            if it.exploitation is None
            else it.exploitation + it.exploration
            for it in level.choices
            if it.proven != "loss"
        }
        assert level.chosen is None or values[level.chosen] == pytest.approx(max(values.values()))
    state, notation = rollout.leaf.state, board.game.notation
    for move in rollout.playout:
        state = state.play(notation.read_move(state, move))
    if rollout.playout:
        assert rollout.chance == (state.side_to_move() if state.is_lost() else 0.5)


def test_a_long_replay_can_be_ended_on_the_way():
    pace = Mock(side_effect=[None, None, InterruptedError])
    with pacing(pace), pytest.raises(InterruptedError):
        replay_rollout(Board("connect-four"), Engine(algorithm="mcts", rollouts=100_000))
