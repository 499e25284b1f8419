"""Makes a player of a student's `minimax` or `alphabeta`, which gives a value but no move."""

import functools
import math
import sys
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

from search.core.scores import MAX_DEPTH
from search.engine.board import Board
from search.usercode.checks import finite

WIN = 90
"""No student's search is given a larger value, so any number from 100 up serves as infinity."""
LARGEST_UNCHANGED = 60
_WON = sys.float_info.max


def given_small_values(search: Callable[..., Any]) -> Callable[..., Any]:
    """The same search for an `evaluate` of any size. It sees values within ±`WIN`, in the same
    order, and its result is turned back into the value that it stands for."""
    true_values: dict[Any, float] = {}

    def small(value: float) -> float:
        if abs(value) <= LARGEST_UNCHANGED:
            return value
        share = (math.log(abs(value)) - math.log(LARGEST_UNCHANGED)) / math.log(_WON)
        size = LARGEST_UNCHANGED + (WIN - LARGEST_UNCHANGED) * min(share, 1)
        true_values[size], true_values[-size] = abs(value), -abs(value)
        return size if value > 0 else -size

    @functools.wraps(search)
    def scaled(board: Board, depth: int, evaluate: Callable[[Board], float]) -> Any:
        result = search(board, depth, lambda it: small(evaluate(it)))
        return true_values.get(result, result) if isinstance(result, Real) else result

    return scaled


def deepening_player(
    search: Callable[..., Any], judge: Callable[[Board], Any], last_depth: int | None
) -> Callable[[Board, float], Iterator[dict[str, Any]]]:
    """A `choose` that has `search` value each move, one ply deeper each time."""
    search = given_small_values(search)

    def evaluate(board: Board) -> float:
        if not board.outcome:
            return finite(judge(board), judge)
        winner = board.outcome.winner
        return 0 if winner is None else _WON if winner == board.turn else -_WON

    def value(board: Board, move: str, depth: int) -> float:
        child = board.play(move)
        score = finite(search(child, depth - 1, evaluate), search)
        return score if child.turn == board.turn else -score

    @functools.wraps(search)
    def choose(board: Board, seconds: float) -> Iterator[dict[str, Any]]:
        for depth in range(1, (last_depth or MAX_DEPTH) + 1):
            values = {move: value(board, move, depth) for move in board.legal_moves()}
            move = max(values, key=values.__getitem__)
            if abs(values[move]) == _WON:
                # Wins all count the same, so a deeper search might put this one off for ever.
                proven = "win" if values[move] > 0 else "loss"
                yield {"move": move, "depth": depth, "proven": proven}
                return
            yield {"move": move, "depth": depth, "score": values[move]}

    return choose
