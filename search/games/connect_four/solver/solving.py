"""What `solve` asks of Connect Four."""

import functools
import time

from search.engine.board import Board
from search.engine.runners.control import Control
from search.engine.settings import Settings
from search.engine.solving import Solution
from search.games.connect_four.bitboard import WIDTH
from search.games.connect_four.position import ConnectFourPosition
from search.games.connect_four.solver.memo import SOLVER_TABLE_BYTES, Memo, new_memo
from search.games.connect_four.solver.proof import win_score
from search.games.connect_four.solver.ranking import Prover, options_of, plies_left


@functools.cache
def shared_memo() -> Memo:
    """What is proven stays true, so every call may build on the others."""
    return new_memo(SOLVER_TABLE_BYTES)


def forget() -> None:
    shared_memo().slots.fill(0)  # type: ignore[attr-defined]


def moves_to_win(board: Board, score: int) -> int:
    return (plies_left(score, len(board.position)) + 1) // 2


def solution(
    board: Board, book: bool = True, threads: int = 1, all_moves: bool = False
) -> Solution:
    """The exact score, with the work done and, if asked for, the score of every column."""
    position = board.state
    assert isinstance(position, ConnectFourPosition)
    settings = Settings.of({"algorithm": "best", "book": book, "threads": threads})
    control = Control()
    solver = Prover(shared_memo(), settings.book, settings.threads, control)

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
