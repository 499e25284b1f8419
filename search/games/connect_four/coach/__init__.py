"""Connect Four's tactics and mistakes. A threat is a cell that would complete four."""

from collections.abc import Sequence
from itertools import accumulate

from search.coach.coaching import Coaching, Motif, Reason
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.connect_four.bitboard import (
    CELL_BITS,
    DIRECTIONS,
    RIGHT,
    UP,
    WIDTH,
    fours_along,
    playable_cells,
    whole_lines,
    winning_cells,
)
from search.games.connect_four.coach import sentences
from search.games.connect_four.coach.sentences import Combination, Line, Mistake, Tactic
from search.games.connect_four.position import ConnectFourPosition
from search.native import lowest_bit


def tactic(board: Board, move: int) -> Reason | None:
    before: ConnectFourPosition = board.state
    after, rival = before.play(move), 1 - board.turn
    if after.is_lost():
        return Tactic.WIN(line=_line(after.other, move))

    blocks = move & _wins(before.passed())
    block = blocks and Tactic.BLOCK(rival=rival, line=_line(before.other, move))
    if losses := _wins(after):
        win = _column(losses)
        return Tactic.BLOCK_IN_VAIN(block=block, rival=rival, win=win) if block else None
    if trap := _trap(after):
        return Tactic.BLOCK_WITH_TRAP(rival=rival, trap=trap) if block else trap
    threat = _wins(after.passed())
    if block:
        return Tactic.BLOCK_WITH_THREAT(block=block, win=_column(threat)) if threat else block
    if threat:
        return Tactic.THREAT(line=_line(after.other, threat))
    if _can_trap(before.passed()) and not _can_trap(after):
        return Tactic.PREVENTION(rival=rival)
    if later := _threats(after.passed()) & ~_threats(before):
        return Tactic.LATER_THREAT(row=_row(later), column=_column(later))
    return None


def mistake(board: Board, line: Sequence[int]) -> Motif | None:
    before, move = board.state, line[0]
    after, rival = before.play(move), 1 - board.turn
    reply = line[1] if line[1:] else 0
    if reply & _wins(after) & _wins(before.passed()):
        return Motif(Mistake.NO_BLOCK(rival=rival, line=_line(before.other, reply)), 2)
    if reply & _wins(after):
        return Motif(Mistake.UNDER_THREAT(rival=rival, column=_column(move)), 2)
    if reply == move << UP and reply & _threats(before):
        return Motif(Mistake.UNDER_OWN_THREAT(row=_row(reply), column=_column(reply)), 2)
    return None


def combination(board: Board, line: Sequence[int]) -> Motif | None:
    """How a line is won, if it is. Its positions with an even index have the winner to move."""
    seen = list(accumulate(line, ConnectFourPosition.play, initial=board.state))
    if not (len(line) % 2 and seen[-1].is_lost() and len(line) > 1):
        return None
    first, four = _column(line[0]), line[-1]
    if len(line) == 3 and _trap(seen[1]):
        if len(columns := _columns(_wins(seen[1].passed()))) > 1:
            return Motif(Combination.FORK(count=len(columns), first=first), 3)
        return Motif(Combination.STACK(column=columns[0]), 3)
    if all(_wins(it.passed()) for it in seen[1:-1:2]):
        return Motif(Combination.RUN_OF_THREATS(first=first), len(line))
    # With nothing to block, the loser still has to play under the cell.
    is_zugzwang = four == line[-2] << UP and not _wins(seen[-3].passed())
    if is_zugzwang and four & _threats(seen[1].passed()):
        return Motif(Combination.ZUGZWANG(row=_row(four), column=_column(four)), len(line))
    if is_zugzwang:
        return Motif(Combination.LATER_ZUGZWANG(row=_row(four), column=_column(four)), len(line))
    return Motif(Combination.LATER_FORK(), len(line)) if _trap(seen[-3]) else None


def _threats(position: ConnectFourPosition) -> int:
    return winning_cells(position.own, position.own | position.other)


def _wins(position: ConnectFourPosition) -> int:
    """Where the side to move wins at once."""
    return _threats(position) & playable_cells(position.own | position.other)


def _trap(after: ConnectFourPosition) -> Reason | None:
    """The threats of the side that has just moved, if one stone cannot stop them."""
    now = _wins(after.passed())
    if len(columns := _columns(now)) > 1:
        return Tactic.FORK(count=len(columns), wins=columns)
    if now << UP & _threats(after.passed()):
        return Tactic.STACK(column=columns[0])
    return None


def _can_trap(position: ConnectFourPosition) -> bool:
    children = map(position.play, legal_moves(position))
    return any(_trap(it) and not _wins(it) for it in children)


def _columns(cells: int) -> list[int]:
    return sorted({number % WIDTH + 1 for number, bit in enumerate(CELL_BITS) if bit & cells})


def _column(cells: int) -> int:
    return lowest_bit(cells) // RIGHT + 1


def _row(cells: int) -> int:
    return lowest_bit(cells) % RIGHT + 1


def _line(stones: int, cell: int) -> Reason:
    """Where `cell` makes four with `stones`."""
    step = next(it for it in DIRECTIONS if cell & whole_lines(fours_along(stones | cell, it), it))
    if step == UP:
        return Line.COLUMN(column=_column(cell))
    if step == RIGHT:
        return Line.BOTTOM_ROW() if _row(cell) == 1 else Line.ROW(row=_row(cell))
    return Line.DIAGONAL()


COACHING = Coaching(
    tactic=tactic,
    mistake=mistake,
    combination=combination,
    move=sentences.MOVE,
    types=sentences.TYPES,
    features=sentences.FEATURES,
    review_nodes=2_000_000_000,  # More than the solver ever needs, so that a review is exact.
    draw_margin=31,
    result_scale=93,
)
