"""Makes a player of a student's `minimax` or `alphabeta`, which gives a value but no move."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

from search.core.scores import MAX_DEPTH
from search.engine.board import Board
from search.own.errors import finite

WIN = 10**9


def deepening_player(
    search: Callable[..., Any], judge: Callable[[Board], Any], last_depth: int | None
) -> Callable[[Board, float], Iterator[dict[str, Any]]]:
    """A `choose` that has `search` value each move, one ply deeper each time."""

    def evaluate(board: Board) -> Any:
        if not board.outcome:
            return judge(board)
        winner = board.outcome.winner
        return 0 if winner is None else WIN if winner == board.turn else -WIN

    def value(board: Board, move: str, depth: int) -> float:
        child = board.play(move)
        score = finite(search(child, depth - 1, evaluate), search)
        return score if child.turn == board.turn else -score

    @functools.wraps(search)
    def choose(board: Board, seconds: float) -> Iterator[dict[str, Any]]:
        for depth in range(1, (last_depth or MAX_DEPTH) + 1):
            values = {move: value(board, move, depth) for move in board.legal_moves()}
            move = max(values, key=values.__getitem__)
            if abs(values[move]) == WIN:
                # Wins all count the same, so a deeper search might put this one off for ever.
                yield {
                    "move": move,
                    "depth": depth,
                    "proven": "win" if values[move] > 0 else "loss",
                }
                return
            yield {"move": move, "depth": depth, "score": values[move]}

    return choose
