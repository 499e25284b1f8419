"""Whatever is called proven must be true of the game as it has gone, under both draw rules."""

import functools
import random
from collections import Counter

import pytest

from search import Board, Engine
from search.coach.review import review
from search.core.position import MAX_MOVES
from tests.support import king_endings as exact
from tests.support.boards import fen, follow

EVERY_LINE = {"lines": MAX_MOVES}
SEARCHES = {
    "minimax": {"algorithm": "minimax", "depth": 6},
    "alphabeta": {"algorithm": "alphabeta", "depth": 9, **EVERY_LINE},
    "pvs": {"algorithm": "pvs", "nodes": 30_000, **EVERY_LINE},
    "pvs for one line": {"algorithm": "pvs", "nodes": 30_000},
    "best": {"algorithm": "best", "nodes": 30_000, **EVERY_LINE},
    "best for one line": {"algorithm": "best", "nodes": 30_000},
    "mcts": {"algorithm": "mcts", "rollouts": 1500},
    "puct": {"algorithm": "puct", "rollouts": 1000},
}
SHUFFLE = ["28-32", "17-14", "32-28", "14-17"]


@functools.cache
def shuffling_game(seed):
    """Two kings close in on one, but both sides often take a move back. Some dawdle at first."""
    chance = random.Random(seed)
    while True:
        black, *white = chance.sample(range(1, 33), 3)
        history = [("W", frozenset([black]), frozenset(white))]
        board = Board("checkers", fen("W", {black: "B"} | dict.fromkeys(white, "W")))
        dawdling, boards = 66 * (seed % 4 == 0), [board]
        if exact.fresh_value(history[0]) < exact.WIN - 13:
            continue
        while len(history) < dawdling + 14 and "x" not in (legal := exact.moves(history[-1]))[0]:
            options = {it: exact.after(history[-1], it) for it in legal}
            quiet = [
                move
                for move, it in options.items()
                if history.count(it) < 2 and "x" not in "".join(exact.moves(it) or "x")
            ]
            if not quiet:
                break
            own = 1 if history[-1][0] == "B" else 2
            back = [it for it in quiet if options[it][own] == history[-3:][0][own]]
            closing_in = min(quiet, key=lambda it: exact.fresh_value(options[it]))
            if len(history) < dawdling - 16:
                move = chance.choice(quiet)
            else:
                move = back[0] if back and chance.random() < 0.6 else closing_in
            history.append(options[move])
            boards.append(boards[-1].play(move))
        if len(history) == dawdling + 14:
            return [(boards[n], history[: n + 1]) for n in range(dawdling, len(history))]


@functools.cache
def solved_games():
    return [
        [(board, exact.move_values(history)) for board, history in shuffling_game(seed)]
        for seed in range(12)
    ]


def result_of(value):
    return "win" if value > 0 else "loss" if value < 0 else "draw"


@pytest.mark.parametrize("name", SEARCHES)
@pytest.mark.slow
def test_every_proof_holds_in_games_with_repeated_positions(name):
    checked = Counter()
    for game in solved_games():
        engine = Engine(seed=1, **SEARCHES[name])  # It keeps its table from move to move.
        for board, values in game:
            info, case = engine.choose(board), (board.start, board.moves)
            assert info.proven in (None, result_of(max(values.values()))), case
            for it in (it for it in info.candidates if it.proven):
                value = values[it.move]
                assert it.proven == result_of(value), (it, case)
                if it.plies:
                    shortest = exact.WIN - abs(value)
                    assert it.plies == shortest if info.source == "table" else it.plies >= shortest
                checked[it.proven] += 1
    assert min(checked["win"], checked["loss"]) >= 5, checked


@pytest.mark.slow
def test_the_games_have_moves_whose_result_each_draw_rule_changes():
    changed = Counter(
        len(history) > 60
        for seed, game in enumerate(solved_games())
        for (_, history), (_, values) in zip(shuffling_game(seed), game, strict=True)
        for move, value in values.items()
        if value == 0 != exact.fresh_value(exact.after(history[-1], move))
    )
    assert min(changed[False], changed[True]) >= 20, changed


def test_a_move_that_draws_a_won_game_by_repetition_is_a_blunder():
    end = follow(Board("checkers", "W:WK28:BK10,K17"), 2 * SHUFFLE)
    grades = [it.grade for _, it in review(end)]
    assert (grades[-1].label, grades[-1].chance, grades[-1].loss) == ("blunder", 0.5, 0.5)
    assert [it.chance for it in grades[1:-1:2]] == [1, 1, 1]


def test_best_still_wins_after_positions_have_come_twice():
    board = follow(Board("checkers", "W:WK28:BK10,K17"), (2 * SHUFFLE)[:-1])
    engine = Engine(algorithm="best", nodes=100_000)
    while not board.outcome:
        board = board.play(engine.choose(board).move)
    assert board.outcome.winner == 0
