"""Alpha-beta on an evaluation in plain Python, against easyAI's with the same evaluation."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from benchmarks.common import compare, use_one_core
from benchmarks.easy_ai import negamax_nodes
from search import Board, Engine

Rows = Sequence[Sequence[Any]]
Evaluation = Callable[[Rows, Any, Any], float]
"""Takes the rows, and the marks of the side to move and of its opponent."""

DEPTH = 6
OPENINGS = ("", "44", "4453")
FOURS_THROUGH = (
    (3, 4, 5, 7, 5, 4, 3),
    (4, 6, 8, 10, 8, 6, 4),
    (5, 8, 11, 13, 11, 8, 5),
    (5, 8, 11, 13, 11, 8, 5),
    (4, 6, 8, 10, 8, 6, 4),
    (3, 4, 5, 7, 5, 4, 3),
)


def center(rows: Rows, own: Any, other: Any) -> int:
    column = [row[3] for row in rows]
    return column.count(own) - column.count(other)


def cell_table(rows: Rows, own: Any, other: Any) -> int:
    score = 0
    for row, worths in zip(rows, FOURS_THROUGH, strict=True):
        for cell, worth in zip(row, worths, strict=True):
            if cell == own:
                score += worth
            elif cell == other:
                score -= worth
    return score


LINES = [
    [(row + step * down, column + step * right) for step in range(4)]
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    for row in range(6)
    for column in range(7)
    if row + 3 * down < 6 and 0 <= column + 3 * right < 7
]


def all_lines(rows: Rows, own: Any, other: Any) -> int:
    """So slow that it takes most of the time, whichever search calls it."""
    score = 0
    for line in LINES:
        cells = [rows[row][column] for row, column in line]
        mine, theirs = cells.count(own), cells.count(other)
        if not (mine and theirs):
            score += mine * mine - theirs * theirs
    return score


def own_nodes(evaluation: Evaluation) -> int:
    def evaluate(board: Board) -> float:
        return evaluation(board.grid, *("ox" if board.turn else "xo"))

    engine = Engine(algorithm="alphabeta", depth=DEPTH, evaluate=evaluate)
    return sum(engine.choose(Board("connect-four", it)).nodes for it in OPENINGS)


def easy_ai_nodes(evaluation: Evaluation) -> int:
    def scoring(game: Any) -> float:
        if game.lose():
            return -1e6
        # Lists are quicker to read cell by cell than its array is.
        return evaluation(game.board.tolist(), game.current_player, game.opponent_index)

    return sum(negamax_nodes(DEPTH, scoring, it) for it in OPENINGS)


def main() -> None:
    use_one_core()
    for evaluation in (center, cell_table, all_lines):
        own, peer = partial(own_nodes, evaluation), partial(easy_ai_nodes, evaluation)
        compare(f"Alpha-beta nodes, connect-four, {evaluation.__name__}", own, "easyAI", peer)


if __name__ == "__main__":
    main()
