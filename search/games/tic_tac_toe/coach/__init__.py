"""What the coach knows of tic-tac-toe."""

from collections.abc import Iterator

from search.coach.coaching import Coaching, Fact, Reason
from search.coach.placing import Placing
from search.engine.board import Board
from search.games.tic_tac_toe.coach.sentences import FEATURES, MOVE, TYPES, Aim, Line
from search.games.tic_tac_toe.features import LINES, winning_cells
from search.games.tic_tac_toe.notation import cells as numbers_of
from search.games.tic_tac_toe.position import TicTacToePosition


class Tactics(Placing[TicTacToePosition]):
    length = 3

    def wins(self, position: TicTacToePosition) -> int:
        return winning_cells(position.own, position.other)

    def line(self, position: TicTacToePosition, cell: int) -> Reason:
        full = (at for at, it in enumerate(LINES) if it & cell and not it & ~(position.own | cell))
        return Line.NUMBERED(number=next(full))

    def names(self, position: TicTacToePosition, cells: int) -> list[str]:
        return [str(it) for it in numbers_of(position, cells)]


def aims(board: Board, move: int) -> Iterator[Fact]:
    position: TicTacToePosition = board.state
    lines = [it for it in LINES if it & move]
    if all(it & position.own and it & position.other for it in lines):
        return
    if len(lines) == 4:
        yield Fact(Aim.CENTER(), features=("center",))
    elif len(lines) == 3:
        yield Fact(Aim.CORNER(), features=("corners",))
    else:
        yield Fact(Aim.SIDE(), features=())


TACTICS = Tactics()
COACHING = Coaching(
    TACTICS.tactic, aims, combination=TACTICS.combination, move=MOVE, types=TYPES, features=FEATURES
)
