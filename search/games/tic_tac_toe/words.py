"""Tic-tac-toe's tactics in words. A threat is a cell that would complete three."""

from collections.abc import Sequence

from search.coach.coaching import Coaching, Point, counted, listed, spelled
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.tic_tac_toe.features import LINES, winning_cells
from search.games.tic_tac_toe.notation import cells
from search.games.tic_tac_toe.position import TicTacToePosition

_PLACES = (
    *(f"on the {it} row" for it in ("top", "middle", "bottom")),
    *(f"in the {it} column" for it in ("left", "middle", "right")),
    *["on a diagonal"] * 2,
)


def tactic(board: Board, move: int) -> str | None:
    before = board.state
    assert isinstance(before, TicTacToePosition)
    after, rival = before.play(move), board.game.players[1 - board.turn]
    if after.is_lost():
        return f"Completes three {_line(after.other, move)}"

    blocks = move & _wins(before.passed())
    block = blocks and f"Blocks {rival}'s two {_line(before.other, move)}"
    if losses := cells(after, _wins(after)):
        return f"{block}, but {rival} can win in cell {losses[0]}" if block else None
    threats = cells(after, _wins(after.passed()))
    if len(threats) > 1:
        fork = f"makes {spelled(len(threats))} threats at once, in cells {listed(threats)}"
        return f"Blocks {rival}'s two and {fork}" if block else fork.capitalize()
    if block:
        return f"{block}, with a threat in cell {threats[0]}" if threats else block
    if threats:
        return f"Threatens three {_line(after.other, _wins(after.passed()))}"
    if _can_fork(before.passed()) and not _can_fork(after):
        return f"Stops {rival} from making two threats at once"
    return None


def coup(board: Board, line: Sequence[int]) -> Point | None:
    assert isinstance(board.state, TicTacToePosition)
    after = board.state.play(line[0])
    if (count := _wins(after.passed()).bit_count()) < 2 or _wins(after) or len(line) != 3:
        return None
    return Point(f"{spelled(count)} threats at once, made by cell {cells(after, line[0])[0]}", 3)


def _wins(position: TicTacToePosition) -> int:
    return winning_cells(position.own, position.other)


def _can_fork(position: TicTacToePosition) -> bool:
    children = map(position.play, legal_moves(position))
    return any(_wins(it.passed()).bit_count() > 1 and not _wins(it) for it in children)


def _line(marks: int, cell: int) -> str:
    """Where `cell` makes three with `marks`."""
    places = zip(LINES, _PLACES, strict=True)
    return next(place for line, place in places if line & cell and not line & ~(marks | cell))


COACHING = Coaching(
    tactic,
    coup=coup,
    move="cell {}",
    features={
        "center": ("the center", "no center"),
        "corners": counted("corners"),
        "threats": counted("threats"),
    },
)
