"""Tic-tac-toe's tactics. A threat is a cell that would complete three."""

from collections.abc import Sequence

from search.coach.coaching import Coaching, Motif, Reason
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.tic_tac_toe.coach.sentences import FEATURES, MOVE, TYPES, Combination, Tactic
from search.games.tic_tac_toe.features import LINES, winning_cells
from search.games.tic_tac_toe.notation import cells
from search.games.tic_tac_toe.position import TicTacToePosition


def tactic(board: Board, move: int) -> Reason | None:
    before: TicTacToePosition = board.state
    after, rival = before.play(move), 1 - board.turn
    if after.is_lost():
        return Tactic.WIN(line=_line(after.other, move))

    blocks = move & _wins(before.passed())
    block = blocks and Tactic.BLOCK(rival=rival, line=_line(before.other, move))
    if losses := cells(after, _wins(after)):
        return Tactic.BLOCK_IN_VAIN(block=block, rival=rival, win=losses[0]) if block else None
    threats = cells(after, _wins(after.passed()))
    if len(threats) > 1:
        fork = Tactic.FORK(count=len(threats), wins=threats)
        return Tactic.BLOCK_WITH_TRAP(rival=rival, trap=fork) if block else fork
    if block:
        return Tactic.BLOCK_WITH_THREAT(block=block, win=threats[0]) if threats else block
    if threats:
        return Tactic.THREAT(line=_line(after.other, _wins(after.passed())))
    if _can_fork(before.passed()) and not _can_fork(after):
        return Tactic.PREVENTION(rival=rival)
    return None


def combination(board: Board, line: Sequence[int]) -> Motif | None:
    after: TicTacToePosition = board.state.play(line[0])
    if (count := _wins(after.passed()).bit_count()) < 2 or _wins(after) or len(line) != 3:
        return None
    return Motif(Combination.FORK(count=count, first=cells(after, line[0])[0]), 3)


def _wins(position: TicTacToePosition) -> int:
    return winning_cells(position.own, position.other)


def _can_fork(position: TicTacToePosition) -> bool:
    children = map(position.play, legal_moves(position))
    return any(_wins(it.passed()).bit_count() > 1 and not _wins(it) for it in children)


def _line(marks: int, cell: int) -> int:
    """The number of the line in which `cell` makes three with `marks`."""
    return next(at for at, line in enumerate(LINES) if line & cell and not line & ~(marks | cell))


COACHING = Coaching(tactic, combination=combination, move=MOVE, types=TYPES, features=FEATURES)
