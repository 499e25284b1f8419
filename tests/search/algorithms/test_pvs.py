from dataclasses import replace

import pytest

from search import Board, Engine, solve
from search.algorithms.registry import TECHNIQUES
from tests.support.boards import follow, random_boards

PLAIN = {"reductions": False, "extensions": False, "pruning": False}


def pvs(**settings):
    return Engine(algorithm="pvs", **settings)


def test_without_its_selective_parts_it_equals_alpha_beta():
    # In Connect Four a position is only ever met at one depth, so the table cannot change a value.
    for board in random_boards("connect-four", 60):
        plain, textbook = pvs(depth=7, **PLAIN).choose(board), Engine(depth=7).choose(board)
        assert plain.score == textbook.score or textbook.proven


def test_what_it_calls_proven_is_true():
    infos = {board: pvs(nodes=30_000).choose(board) for board in random_boards("connect-four", 120)}
    proven = {board: info for board, info in infos.items() if info.proven}
    assert len(proven) > 25
    for board, info in proven.items():
        score = solve(board)
        assert info.proven == ("win" if score > 0 else "loss" if score < 0 else "draw")


def test_its_lines_are_legal(game):
    for board in random_boards(game, 30):
        for each in pvs(nodes=20_000, lines=3).choose(board).candidates:
            assert len(follow(Board(game, board.position), each.pv).moves) == len(each.pv)


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_technique_can_be_turned_off(technique):
    board = Board("checkers")
    assert (
        pvs(depth=11, **{technique: False}).choose(board).nodes != pvs(depth=11).choose(board).nodes
    )


def test_the_table_saves_work_and_its_use_is_counted():
    full, tiny = (
        pvs(depth=12, table_size=it, reductions=False).choose(Board("checkers")) for it in (8, 0)
    )
    assert full.nodes < tiny.nodes
    assert 0 < full.table_cuts < full.table_hits < full.nodes


def test_the_table_is_kept_within_a_game_only():
    engine, start = pvs(depth=14), Board("checkers")
    first = engine.choose(start)
    later = follow(start, first.pv[:2])
    assert engine.choose(later).nodes < pvs(depth=14).choose(later).nodes
    assert replace(engine.choose(start), seconds=0, seed=0) == replace(first, seconds=0, seed=0)


def test_threads_share_the_work_and_the_limit():
    info = pvs(threads=3, nodes=300_000).choose(Board("checkers", "W:W27,24,22,32:B20,15,10,7"))
    assert info.move == "27-23"
    assert 100_000 < info.nodes <= 300_000


@pytest.mark.parametrize("lines", [2, 3, 50])
def test_the_best_several_moves_get_their_exact_scores(game, lines):
    for board in random_boards(game, 12):
        every = Engine(algorithm="minimax", depth=4, lines=lines).choose(board).candidates
        some = Engine(depth=4, lines=lines).choose(board).candidates[:lines]
        assert [(it.score, it.plies, it.bound) for it in some] == [
            (it.score, it.plies, "exact") for it in every[:lines]
        ]
