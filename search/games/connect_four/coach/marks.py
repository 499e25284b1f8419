"""Connect Four's marks: the cells that would complete four, and the rows that favor each side."""

from search.coach.marks import CellsBySeat, Marks
from search.engine.board import Board
from search.games.connect_four.bitboard import EVEN_ROWS, ODD_ROWS, winning_cells
from search.games.connect_four.notation import cells
from search.games.connect_four.position import START, ConnectFourPosition

FAVORED_ROWS = ODD_ROWS, EVEN_ROWS
"""By seat. If each move is answered in its column, Red gets the odd rows and Yellow the even."""


def threats(board: Board) -> CellsBySeat:
    if board.outcome:
        return [], []
    position: ConnectFourPosition = board.state
    own, other = (
        cells(position, winning_cells(it, position.own | position.other))
        for it in (position.own, position.other)
    )
    return (other, own) if board.turn else (own, other)


MARKS = Marks(
    threats=threats,
    favored=(cells(START, FAVORED_ROWS[0]), cells(START, FAVORED_ROWS[1])),
    key="would make four there. Odd rows favor Red, even rows Yellow.",
)
