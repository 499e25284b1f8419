from collections import Counter
from statistics import fmean

import pytest

from search import Board, Engine, load_weights
from search.engine.explanation import static_score
from tests.support.boards import random_boards

PRIZE = 1_000_000


def expected(board, depth, player, evaluate):
    """For `player`."""
    if board.outcome:
        return {None: 0, player: PRIZE, 1 - player: -PRIZE}[board.outcome.winner]
    if depth == 0:
        return evaluate(board) * (1 if board.turn == player else -1)
    values = [expected(board.play(it), depth - 1, player, evaluate) for it in board.legal_moves()]
    return max(values) if board.turn == player else fmean(values)


@pytest.mark.parametrize("is_own", [False, True])
def test_expectimax_averages_the_opponents_moves(game, is_own):
    weights = load_weights("hand-set", game)

    def evaluate(board):
        return static_score(board, weights)

    judge = {"evaluate": evaluate} if is_own else {"weights": weights}
    for board in random_boards(game, 3):
        info = Engine(algorithm="expectimax", depth=3, **judge).choose(board)
        value = expected(board, info.depth, board.turn, evaluate)
        found = {"win": PRIZE, "draw": 0, "loss": -PRIZE}.get(info.proven, info.score)
        assert found == pytest.approx(value, abs=0.01)


def test_expectimax_averages_numbers_of_any_size():
    def evaluate(board):
        return 10**15 * int(board.last_move)

    info = Engine(algorithm="expectimax", depth=2, evaluate=evaluate).choose(Board("connect-four"))
    assert (info.score, info.proven) == (4e15, None)


def test_expectimax_calls_a_win_proven_only_if_no_reply_escapes():
    engine = Engine(algorithm="expectimax", depth=3)
    assert engine.choose(Board("connect-four", "4455")).plies == 3
    assert engine.choose(Board("connect-four", "1212")).proven is None


def test_random_plays_every_move_about_as_often_and_repeats_by_its_seed():
    board = Board("connect-four")
    moves = [Engine(algorithm="random", seed=it).choose(board).move for it in range(350)]
    assert sorted(Counter(moves)) == board.legal_moves()
    assert all(25 < count < 75 for count in Counter(moves).values())
    assert Engine(algorithm="random", seed=5).choose(board).move == moves[5]
