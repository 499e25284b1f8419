"""Connect Four's puzzles: wins in 2 to 8 from games between the levels, where one column wins."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from search.coach.puzzles.puzzle import HARDEST, GamePuzzle, Goal
from search.coach.puzzles.winning import Win
from search.core.position import Position, legal_moves
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.runners.control import Control
from search.games.connect_four.solver.ranking import OutOfBudgetError, Prover
from search.games.connect_four.solver.solving import moves_to_win
from search.games.connect_four.solver.table import SolverTable, new_solver_table

NAME = "connect-four"
WIN = Win(nodes=2_000_000_000, is_timed=True)
LENGTHS = range(2, 9)
LEVELS = (2, 3, 4, 5, 6)
FIRST_PLY = 12
NODES_TO_SEE_A_WIN = 10_000
NODES_TO_REFUTE = 200_000
"""So that a wrong try, too, is answered at once."""
TABLE_BYTES = 1 << 23
FEWEST_CHOICES = 3
"""Moves that do not lose at once. With fewer, a puzzle would be solved by seeing a threat."""


def goal(puzzle: GamePuzzle) -> Goal:
    return WIN


def make(seed: int) -> Iterator[GamePuzzle]:
    """One puzzle at most from each game, of the length that there are fewest of so far."""
    rng, made, table = random.Random(seed), Counter[int](), new_solver_table(TABLE_BYTES)
    while True:
        rarest = min(made[it] for it in LENGTHS)
        wanted = [it for it in LENGTHS if made[it] <= 1.5 * rarest + 2]
        lengths = ((_length_of_win(it, table), it) for it in _game(rng))
        wins = [(length, it) for length, it in lengths if length in wanted]
        for length, board in sorted(wins, key=lambda it: made[it[0]]):
            if _has_one_winning_move(board, table):
                made[length] += 1
                line = WIN.perfect_line(board)
                yield GamePuzzle(board.position, line, f"win in {length}", _difficulty(board, line))
                break


def _game(rng: random.Random) -> Iterator[Board]:
    """The positions of one game in which there is a choice to make."""
    engines = [Engine(level=rng.choice(LEVELS), seed=rng.getrandbits(32)) for _ in range(2)]
    board = Board(NAME)
    while not board.outcome:
        if len(board.position) >= FIRST_PLY and _choices(board.inner) >= FEWEST_CHOICES:
            yield board
        board = board.play(engines[board.turn].choose(board).move)


def _wins_at_once(position: Position) -> bool:
    return any(position.play(it).is_lost() for it in legal_moves(position))


def _choices(position: Position) -> int:
    return sum(not _wins_at_once(position.play(it)) for it in legal_moves(position))


def _score(board: Board, table: SolverTable, nodes: int) -> int | None:
    """The solver's score, if it takes no more than `nodes`."""
    try:
        return Prover(table, False, 1, Control(), nodes).score(board.state)
    except OutOfBudgetError:
        return None


def _length_of_win(board: Board, table: SolverTable) -> int:
    score = _score(board, table, NODES_TO_SEE_A_WIN) or 0
    return moves_to_win(board, score) if score > 0 else 0


def _has_one_winning_move(board: Board, table: SolverTable) -> bool:
    """A reply that is too hard to solve counts as a second winning move."""
    replies = (_score(board.play(it), table, NODES_TO_REFUTE) for it in board.legal_moves())
    wins = (it for it in replies if it is None or it < 0)
    return len(list(islice(wins, 2))) == 1


def _difficulty(board: Board, line: list[str]) -> int:
    """A point for each move before the last, and another for each that threatens nothing."""
    points = 0
    for ply, move in enumerate(line[:-1]):
        board = board.play(move)
        if ply % 2 == 0:
            points += 1 if _wins_at_once(board.inner.passed()) else 2
    return math.ceil(HARDEST * points / (2 * (LENGTHS[-1] - 1)))
