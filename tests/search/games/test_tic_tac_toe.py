import pytest

from search import Board, Engine, perft


def test_perft_matches_the_known_counts():
    expected = [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]
    assert [perft(Board("tic-tac-toe"), depth) for depth in range(1, 10)] == expected


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "best"])
def test_the_game_is_proven_drawn(algorithm):
    info = Engine(algorithm=algorithm, depth=12).choose(Board("tic-tac-toe"))
    assert (info.proven, info.score) == ("draw", None)


def test_monte_carlo_search_flips_the_result_at_each_level():
    board = Board("tic-tac-toe", "4183")
    assert {
        Engine(algorithm="mcts", rollouts=300, seed=it).choose(board).move for it in range(20)
    } == {"2"}
