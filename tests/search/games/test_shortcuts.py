"""What only makes a search quicker must not change it."""

import random

import pytest

from search import Board, Engine
from search.arena.compiled import CompiledGames
from search.core.game import GAMES
from search.core.position import MAX_MOVES, legal_moves


@pytest.mark.parametrize("game", GAMES)
def test_each_move_is_picked_by_an_equal_share_of_the_luck(game):
    chance, room = random.Random(1), [0] * MAX_MOVES
    for _ in range(25):
        position = Board(game).inner
        while not position.has_ended():
            moves = legal_moves(position)
            for place, move in enumerate(moves):
                first, end = (-(-it * 2**32 // len(moves)) for it in (place, place + 1))
                assert position.pick_move(first, room) == position.pick_move(end - 1, room) == move
            position = position.play(chance.choice(moves))


def test_a_move_far_down_one_direction_can_be_picked():
    position = Board("checkers", "B:W32:BK5,K6,K7,K8,K13,K14,K15,K16,K21,K22").inner
    moves, room = legal_moves(position), [0] * MAX_MOVES
    lucks = [(2 * place + 1) * 2**31 // len(moves) for place in range(len(moves))]
    assert [position.pick_move(luck, room) for luck in lucks] == moves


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
