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


def threats_on(board, seat):
    """The column and row of each empty cell that gives a side four, found on a plain grid."""
    cells = {
        (column, row): letter
        for row, letters in enumerate(board.grid[::-1], 1)
        for column, letter in enumerate(letters, 1)
    }
    found = set()
    for column, row in cells:
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            line = [(column + right * it, row + up * it) for it in range(4)]
            letters = [cells.get(it) for it in line]
            if letters.count("xo"[seat]) == 3 and "." in letters:
                found.add(line[letters.index(".")])
    return found
