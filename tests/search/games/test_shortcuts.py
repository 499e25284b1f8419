"""What only makes a search quicker must not change it."""

import random

import pytest

from search import Board, Engine
from search.arena.compiled import CompiledGames
from search.core.catalog import GAMES
from search.core.position import MAX_MOVES, legal_moves
from search.games.checkers.moves import lone_jump
from search.games.connect_four.bitboard import WIDTH


@pytest.mark.parametrize("game", GAMES)
def test_each_move_is_picked_by_an_equal_share_of_the_random_bits(game):
    chance, room = random.Random(1), [0] * MAX_MOVES
    for _ in range(25):
        position = Board(game).inner
        while not position.has_ended():
            moves = legal_moves(position)
            shares = WIDTH if game == "connect-four" else len(moves)  # A full column gives 0.
            picks = []
            for share in range(shares):
                first, end = (-(-it * 2**32 // shares) for it in (share, share + 1))
                picks.append(position.pick_move(first, room))
                assert position.pick_move(end - 1, room) == picks[-1]
            assert sorted(filter(None, picks)) == sorted(moves)
            position = position.play(chance.choice(moves))


def test_a_move_far_down_one_direction_can_be_picked():
    position = Board("checkers", "B:W32:BK5,K6,K7,K8,K13,K14,K15,K16,K21,K22").inner
    moves, room = legal_moves(position), [0] * MAX_MOVES
    draws = [(2 * place + 1) * 2**31 // len(moves) for place in range(len(moves))]
    assert [position.pick_move(random_bits, room) for random_bits in draws] == moves


@pytest.mark.parametrize(
    ("position", "is_lone"),
    [
        ("B:W14:B9", True),
        ("B:W14:B10", True),
        ("B:W14:BK17", True),
        ("B:W14:BK18", True),
        ("W:W18:B14", True),
        ("B:W26,27:B22", True),  # Being crowned ends the move.
        ("B:W14,15:B9,11,20", False),  # Two pieces can land on one square.
        ("B:W14,15:B10", False),
        ("B:W14,23:B9", False),
        ("B:W26,27:BK22", False),
    ],
)
def test_a_lone_jump_is_found_only_where_there_is_no_other_capture(position, is_lone):
    inner = Board("checkers", position).inner
    jump = lone_jump(inner.own, inner.other, inner.kings)
    assert [jump] == (legal_moves(inner) if is_lone else [0])


@pytest.mark.parametrize("algorithm", ["alphabeta", "pvs"])
def test_remembered_evaluations_change_no_move_even_when_the_weights_change(algorithm):
    engine, games = Engine(algorithm=algorithm, nodes=500), []
    for is_costly in (True, False):
        player = CompiledGames("checkers", engine, engine)
        for men in (8000, 2000):
            for evaluator in player.evaluators:
                evaluator.is_costly, evaluator.weights[0] = is_costly, men
            moves, _ = player.play(())
            games.append([*moves, *player.scores[: len(moves)]])
    assert games[:2] == games[2:]
    assert games[0] != games[1]
