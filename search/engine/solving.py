"""Exact scores, in a game that has a solver, with no limit on the time that they take."""

from dataclasses import dataclass
from typing import Any

from search.core.errors import InputError, described
from search.core.game import GAMES, Game, Solver
from search.engine.board import Board


@dataclass(frozen=True)
class Solution:
    position: str
    score: int
    columns: list[int | None] | None
    """The score for playing each column, or None where that is not a legal move."""
    nodes: int
    seconds: float


def solver_of(game: Game[Any]) -> Solver:
    if not game.solver:
        solved = " and ".join(it.title for it in GAMES.values() if it.solver)
        raise InputError(
            f"{f'Only {solved}' if solved else 'No game'} has a solver, not {game.title}."
        )
    return game.solver


def solve(board: Board, book: bool = True, threads: int = 1) -> int:
    """0 for a draw, and otherwise positive if the side to move wins; the sooner, the larger."""
    if not isinstance(board, Board):
        raise TypeError(f"The solver takes a Board, not {described(board)}.")
    return int(solver_of(board.game).solution(board, book, threads, False).score)
