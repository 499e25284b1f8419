import json
import zlib
from fractions import Fraction

import numpy as np
import pytest

from search import Board, CodeError, Engine, SettingError
from search.algorithms.registry import TECHNIQUES
from search.engine.recipe import SearchRecipe
from tests.support.boards import random_boards

SEARCHES = ["minimax", "alphabeta", "pvs"]
SCALES = {
    "whole": lambda n: n,
    "fractions": lambda n: n / 7,
    "tiny": lambda n: n * 1e-12,
    "huge": lambda n: n * 1e300,
    "huge and small": lambda n: (n % 3 - 1) * 10**18 + n,
    "near the wins": lambda n: n % 2 * 2**38 / 100 + n / 100,
    "numpy": lambda n: np.float64(n) / 3,
}


def scatter(board):
    return zlib.crc32(f"{board.grid} {board.turn}".encode()) % 201 - 100


def negamax(board, depth, evaluate):
    if board.outcome:
        return 0 if board.outcome.winner is None else -float("inf")
    if depth == 0:
        return evaluate(board)
    return max(-negamax(board.play(it), depth - 1, evaluate) for it in board.legal_moves())


@pytest.mark.parametrize("scale", SCALES.values(), ids=SCALES)
@pytest.mark.parametrize("game", ["connect-four", "checkers"])
@pytest.mark.slow
def test_the_score_and_the_move_are_a_plain_references(game, scale):
    def evaluate(board):
        return scale(scatter(board))

    for board in random_boards(game, 2):
        values = {it: -negamax(board.play(it), 2, evaluate) for it in board.legal_moves()}
        best = max(values.values())
        for algorithm in SEARCHES:
            info = Engine(evaluate=evaluate, depth=3, algorithm=algorithm).choose(board)
            assert values[info.move] == best
            if abs(best) == float("inf"):
                assert info.proven == ("win" if best > 0 else "loss")
            else:
                assert info.proven is None
                assert abs(Fraction(info.score) - Fraction(best)) < 0.006


def test_pvs_is_exact_where_positions_come_again():
    board = Board("checkers", "B:WK32:BK5")
    info = Engine(algorithm="pvs", evaluate=scatter, depth=7).choose(board)
    assert info.score == negamax(board, 7, scatter)


@pytest.mark.parametrize("scale", SCALES.values(), ids=SCALES)
def test_pvs_with_every_technique_proves_no_win_that_is_not_there(scale):
    everything = dict.fromkeys(TECHNIQUES, True)
    engine = Engine(algorithm="pvs", evaluate=lambda it: scale(scatter(it)), depth=4, **everything)
    assert engine.choose(Board("connect-four")).proven is None
    assert engine.choose(Board("connect-four", "4455")).proven == "win"


@pytest.mark.parametrize("algorithm", ["alphabeta", "pvs", "expectimax"])
@pytest.mark.parametrize(("game", "start"), [("connect-four", "44"), ("checkers", "B:WK32:BK1,K5")])
def test_each_board_has_its_true_history(game, start, algorithm):
    root = Board(game, start)
    root, seen = root.play(root.legal_moves()[0]), []
    Engine(algorithm=algorithm, depth=3, evaluate=lambda it: seen.append(it) or scatter(it)).choose(
        root
    )
    assert len(seen) > 10
    for board in seen[::3]:
        again = Board.replay(game, root.start, board.moves)
        assert board.moves[0] == root.last_move
        assert (board, board.grid, board.legal_moves()) == (again, again.grid, again.legal_moves())


def test_quiescence_is_off_unless_it_is_asked_for():
    assert Engine(evaluate=scatter, depth=1).choose(Board("connect-four", "4455")).proven is None
    asked = Engine(evaluate=scatter, depth=1, quiescence=True)
    assert asked.choose(Board("connect-four", "4455")).proven == "win"


def test_a_mistake_in_a_function_names_its_line():
    line = scatter.__code__.co_firstlineno + 1
    with pytest.raises(CodeError, match=f"test_user_evaluation.py, line {line}: AttributeError"):
        Engine(evaluate=lambda board: scatter(None), depth=1).choose(Board("checkers"))
    with pytest.raises(CodeError, match="returned NaN"):
        Engine(evaluate=lambda board: float("nan"), depth=1).choose(Board("checkers"))
    with pytest.raises(SettingError, match="evaluate must be a function of a board"):
        Engine(evaluate="ana.py")
    with pytest.raises(SettingError, match="mcts cannot use evaluate"):
        Engine(algorithm="mcts", evaluate=scatter)


def test_a_levels_noise_does_not_drown_an_evaluation():
    assert Engine(level=3, evaluate=lambda board: 0).choose(Board("connect-four")).score == 0


def test_a_functions_search_is_repeated_but_not_from_json():
    board = Board("connect-four")
    search = Engine(evaluate=scatter, time=0.02).start(board)
    recipe = SearchRecipe.of(search)
    assert recipe.engine().choose(board).nodes == search.result().nodes
    stored = json.loads(json.dumps(recipe.to_json()))
    assert not SearchRecipe.from_json(stored, "connect-four").is_repeatable
