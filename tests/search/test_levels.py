"""Levels play their best move, or one that nearly ties with it."""

import random

import pytest

from search import Board, Engine, SettingError
from search.engine.levels import level_idea

SEEDS = range(6)
MIRROR = str.maketrans("1234567", "7654321")


def some_boards(game, count, plies=7):
    chance = random.Random(game)
    while count:
        board = Board(game)
        while len(board.moves) < plies - count and not board.outcome:
            board = board.play(chance.choice(board.legal_moves()))
        if not board.outcome:
            count -= 1
            yield board


@pytest.mark.parametrize("level", range(1, 10))
def test_a_level_plays_within_three_hundredths_of_a_plain_search_whatever_the_seed(game, level):
    settings = Engine(level=level).settings_for(game)
    plain = Engine(
        depth=settings.depth, quiescence=settings.quiescence, weights=settings.weights, lines=30
    )
    for board in some_boards(game, 3 if level < 8 else 1):
        truth = plain.choose(board)
        chances = {it.move: it.chance for it in truth.candidates}
        for seed in SEEDS[: 6 if level < 8 else 2]:
            info = Engine(level=level, seed=seed).choose(board)
            assert (info.score, info.proven) == (truth.score, truth.proven)
            assert all(truth.chance - chances[it] <= 0.03 for it in (info.move, *info.ties))
            assert info.pv == info.played.pv
            assert info.pv[0] == info.move


def test_no_level_has_noise_and_each_has_an_idea_of_its_own(game):
    assert not any(Engine(level=it).settings_for(game).noise for it in range(1, 11))
    assert len({level_idea(game, it) for it in range(1, 11)}) == 10


def test_the_seed_picks_each_move_that_is_close_enough_and_no_other():
    # At depth 1 the center scores 10, its neighbors 6, and the rest 0. 0.02 is 4.8 of those.
    settings = {"depth": 1, "weights": {"center": 10, "near_center": 6}, "variety": 0.02}
    infos = [Engine(**settings, seed=it).choose(Board("connect-four")) for it in range(30)]
    assert {it.move for it in infos} == {"3", "4", "5"}
    assert {frozenset([it.move, *it.ties]) for it in infos} == {frozenset("345")}
    assert {(it.score, it.candidates[0].move) for it in infos} == {(10, "4")}


def test_a_won_game_is_no_reason_to_give_a_piece_away():
    # 10-14 and 10-15 each give a man away, which leaves Black's chance above 0.99.
    board = Board("checkers", "B:W18,32:B1,2,3,4,10,12")
    engines = (Engine(depth=2, weights="material", variety=0.03, seed=it) for it in range(20))
    moves = {it.choose(board).move for it in engines}
    assert len(moves) > 3
    assert not moves & {"10-14", "10-15"}


def test_only_wins_that_are_as_quick_tie():
    board = Board("connect-four", "445566")
    assert {Engine(level=6, seed=it).choose(board).move for it in range(12)} == {"3", "7"}


def test_a_mirrored_position_gets_the_mirrored_move():
    for board in some_boards("connect-four", 4):
        mirrored = Board("connect-four", board.position.translate(MIRROR))
        for seed in SEEDS:
            engine = Engine(level=3, seed=seed)
            assert engine.choose(mirrored).move == engine.choose(board).move.translate(MIRROR)


def test_every_depth_shows_the_move_that_would_be_played():
    infos = list(Engine(level=2, seed=3).analyze(Board("connect-four")))
    assert [it.depth for it in infos] == [1, 2]
    assert infos[0].move == Engine(level=2, depth=1, seed=3).choose(Board("connect-four")).move


def test_variety_is_a_share_of_the_points():
    with pytest.raises(SettingError, match="variety must be from 0 to 1"):
        Engine(variety=5)


def test_the_top_level_of_tic_tac_toe_never_loses_whichever_tie_it_picks():
    engine, boards, seen = Engine(level=10), [Board("tic-tac-toe", "1")], set()
    while boards:
        board = boards.pop()
        if board.outcome:
            assert board.outcome.winner != 0
        elif board.key not in seen:
            seen.add(board.key)
            info = engine.choose(board) if board.turn else None
            assert not info or info.depth <= 9
            boards += map(board.play, [info.move, *info.ties] if info else board.legal_moves())
