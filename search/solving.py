"""Exact Connect Four scores, with no limit on the time that they take."""

import functools
import time
from dataclasses import dataclass

from search.board import Board
from search.errors import InputError, described
from search.games.connect_four.bitboard import WIDTH
from search.games.connect_four.position import ConnectFourPosition
from search.games.connect_four.solver.memo import Memo, new_memo
from search.games.connect_four.solver.proof import win_score
from search.runners.best_connect_four import SOLVER_TABLE_BYTES
from search.runners.control import Control
from search.runners.solver import Solver, options_of
from search.settings import Settings


@dataclass(frozen=True)
class Solution:
    position: str
    score: int
    columns: list[int | None] | None
    """The score for playing each column, or None where that is not a legal move."""
    nodes: int
    seconds: float


@functools.cache
def shared_memo() -> Memo:
    """What is proven stays true, so every call may build on the others."""
    return new_memo(SOLVER_TABLE_BYTES)


def solve(board: Board, book: bool = True, threads: int = 1) -> int:
    """0 for a draw, or else 22 minus the winner's stones at the end; positive if the mover wins."""
    return solution(board, book, threads).score


def solution(
    board: Board, book: bool = True, threads: int = 1, all_moves: bool = False
) -> Solution:
    """Like `solve`, with the work done and, if asked for, the score of every column."""
    if not isinstance(board, Board):
        raise TypeError(f"The solver takes a Board, not {described(board)}.")
    position = board.state
    if not isinstance(position, ConnectFourPosition):
        raise InputError(f"Only Connect Four has a solver, not {board.game.title}.")
    settings = Settings.of({"algorithm": "best", "book": book, "threads": threads})
    control = Control()
    solver = Solver(shared_memo(), settings.book, settings.threads, control)

    def work() -> Solution:
        began = time.perf_counter()
        columns: list[int | None] = [None] * WIDTH
        if board.outcome:
            score = -win_score(position.ply - 1) if position.is_lost() else 0
        elif all_moves:
            options = options_of(position)
            for option in options:
                exact = option.low if option.is_exact else -solver.score(position.play(option.move))
                columns[int(board.line([option.move])[0]) - 1] = exact
            score = max(it for it in columns if it is not None)
        else:
            score = solver.score(position)
        seconds = time.perf_counter() - began
        return Solution(
            board.position, score, columns if all_moves else None, control.nodes, seconds
        )

    return control.run(work)
