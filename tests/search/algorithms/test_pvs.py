import sys
from dataclasses import replace

import pytest

from search import Board, Engine, solve
from search.algorithms.registry import TECHNIQUES
from search.core.scores import INFINITY
from tests.support.boards import follow, random_boards, random_game
from tests.support.references import value_of

PLAIN = {"reductions": False, "extensions": False, "pruning": False}
SHOT = Board("checkers", "W:W27,24,22,32:B20,15,10,7")


def pvs(**settings):
    return Engine(algorithm="pvs", **settings)


def with_only(*techniques, **settings):
    return pvs(**{it: it in techniques for it in TECHNIQUES}, **settings)


def openings_searched(game, *techniques):
    """The values of ten openings at one depth, and the work that it took to find them."""
    engine = with_only(*techniques, depth=9)
    infos = [engine.choose(random_game(game, seed)[4]) for seed in range(10)]
    return [value_of(it) for it in infos], sum(it.nodes for it in infos)


def test_without_its_selective_parts_it_equals_alpha_beta():
    # In Connect Four a position is only ever met at one depth, so the table cannot change a value.
    for board in random_boards("connect-four", 60):
        plain, textbook = pvs(depth=7, **PLAIN).choose(board), Engine(depth=7).choose(board)
        assert (value_of(plain), plain.proven) == (value_of(textbook), textbook.proven), board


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
            assert follow(Board(game, board.position), each.pv).moves[0] == each.move


@pytest.mark.parametrize("technique", ["killers", "history"])
def test_learning_from_cuts_saves_work_and_changes_no_value(technique):
    (plain, before), (values, after) = (
        openings_searched("checkers", *it) for it in ([], [technique])
    )
    assert values == plain
    assert after < 0.95 * before


@pytest.mark.parametrize("technique", ["reductions", "pruning"])
def test_a_selective_technique_saves_much_work_and_still_finds_a_shot(technique):
    (_, before), (_, after) = (openings_searched("checkers", *it) for it in ([], [technique]))
    assert after < 0.7 * before
    assert with_only(technique, depth=11).choose(SHOT).move == "27-23"


def test_with_extensions_a_forced_move_uses_up_no_depth():
    # The shot wins its man only with the seventh ply, but the captures on the way are forced.
    plain, extended = (
        with_only(*it, depth=5, weights="material", quiescence=False).choose(SHOT)
        for it in ([], ["extensions"])
    )
    assert (plain.score, len(plain.pv)) == (0, 5)
    assert (extended.move, extended.score) == ("27-23", 100)


def windows_below_the_root(engine, board):
    """For each depth, the first window that a reply is searched with."""
    windows = {}

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_name == "pvs" and frame.f_locals["ply"] == 1:
            given = frame.f_locals
            windows.setdefault(given["depth"] + 1, (given["alpha"], given["beta"]))

    sys.setprofile(note)
    try:
        engine.choose(board)
    finally:
        sys.setprofile(None)
    return windows


def test_aspiration_begins_with_a_window_around_the_last_score_and_changes_no_value():
    board = Board("connect-four", "4453")
    plain, narrow = (
        windows_below_the_root(with_only(*it, depth=4, compiled=False), board)
        for it in ([], ["aspiration"])
    )
    assert plain[4] == (-INFINITY, INFINITY)
    alpha, beta = narrow[4]
    assert (alpha + beta) / 2 == -value_of(with_only(depth=3).choose(board))
    assert beta - alpha < 100 * board.game.scale
    assert (
        openings_searched("connect-four", "aspiration")[0] == openings_searched("connect-four")[0]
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
    info = pvs(threads=3, nodes=300_000).choose(SHOT)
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
