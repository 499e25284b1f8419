"""Puzzles of the stock, for tests that must know the answer."""

from search import Board
from search.coach.puzzles.puzzle import stock
from search.core.catalog import find_game


def in_stock(game, theme, skip=0):
    """A puzzle's id, the puzzle, and a wrong first move."""
    name, puzzle = [it for it in stock(find_game(game)).items() if it[1].theme == theme][skip]
    wrong = next(
        it for it in Board(game, puzzle.position).legal_moves() if it != puzzle.solution[0]
    )
    return name, puzzle, wrong
