"""What a checkers move does, and what its line comes to. `exchanges.py` proves the tactics."""

from collections.abc import Sequence

from search.coach.coaching import Reason
from search.coach.material import last_gain
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.bitboard import KING_ROW, turned
from search.games.checkers.coach.exchanges import (
    Captures,
    Exchange,
    ExchangeSearch,
    NodeLimitError,
    lead,
)
from search.games.checkers.coach.sentences import Plan, Tactic
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import cells, route
from search.games.checkers.position import CheckersPosition

LONGEST_PLAN = 12
"""The far end of a line is its least searched part, so no plan is read from beyond this ply."""


def tactic(board: Board, move: int) -> Reason | None:
    position = board.state
    assert isinstance(position, CheckersPosition)
    after = position.play(move)
    if after.is_lost() and after.own:
        return Tactic.BLOCKADE(rival=after.turn)
    if after.is_lost():
        return Tactic.LAST_CAPTURE(rival=after.turn, count=captured(move).bit_count())
    try:
        if captured(move):
            return _capture(board, position, move, ExchangeSearch(board))
        return (_step if after.is_quiet() else _offer)(position, move, ExchangeSearch(board))
    except NodeLimitError:
        return None


def _step(position: CheckersPosition, move: int, search: ExchangeSearch) -> Reason | None:
    """For a move that neither captures nor lets the opponent capture."""
    passed, again = position.passed(), position.play(move).passed()
    if _crowns(position, move):
        return Tactic.CROWNING()
    if search.wins_piece(position, move, 1):
        return Tactic.SQUEEZE(rival=passed.turn)
    others = [it for it in legal_moves(position) if it != move]
    if others and all(search.loses_piece(position, it) for it in others):
        return Tactic.ONLY_SAFE_MOVE()
    if danger := search.paying_capture(passed):
        if route(passed, danger).captured[0] == route(position, move).path[0]:
            return Tactic.ESCAPE(piece=_victim(passed, danger))
        return Tactic.BLOCK(rival=passed.turn, piece=_victim(passed, danger))
    threat = search.paying_capture(again)
    return Tactic.ATTACK(piece=_victim(again, threat)) if threat else None


def _capture(board: Board, position: CheckersPosition, move: int, search: ExchangeSearch) -> Reason:
    first, ends = Captures().plus(position, move), search.exchanges(position, move)
    # After a pass, the last move is the mover's own.
    before = board.previous
    is_answer = before and before.turn != board.turn and not before.inner.is_quiet()
    capture = Tactic.RECAPTURE(took=first) if is_answer else Tactic.CAPTURE(took=first)
    if position.play(move).is_quiet():
        return Tactic.CROWNING_CAPTURE(capture=capture) if _crowns(position, move) else capture
    if len(ends) > 1:
        return Tactic.OPEN_CAPTURE(capture=capture)
    gave, took = ends.pop()
    if took == first:
        return Tactic.COSTLY_CAPTURE(capture=capture, gave=gave)
    later = Captures(took.pieces - first.pieces, took.kings - first.kings)
    return Tactic.LONG_CAPTURE(capture=capture, gave=gave, took=later)


def _offer(position: CheckersPosition, move: int, search: ExchangeSearch) -> Reason | None:
    """For a move that makes the opponent capture."""
    ends = search.exchanges(position, move)
    worst = min(ends, key=Exchange.worth)
    if worst.gain < 0:
        return None
    wins = worst.gain > 0 and search.wins_piece(position, move, 0)
    if len(ends) > 1:
        return Tactic.OPEN_SHOT() if wins else Tactic.OPEN_TRADE()
    gave, took = worst
    if wins and (gave.kings or took.kings):
        return Tactic.SHOT_WITH_KINGS(gave=gave, took=took)
    if wins:
        return Tactic.SHOT(gave=gave, men=took.pieces)
    trade = Tactic.TRADE(gave=gave, took=took)
    return Tactic.TRADE_WHILE_AHEAD(trade=trade) if lead(position) > 0 else trade


def _victim(position: CheckersPosition, capture: int) -> tuple[int, bool]:
    """The square of the first piece that is jumped, and whether it is a king."""
    square = route(position, capture).captured[0]
    return square, square in cells(position, position.kings)


def _crowns(position: CheckersPosition, move: int) -> bool:
    return bool(1 << target(move) & KING_ROW and not 1 << origin(move) & position.kings)


def plan(board: Board, line: Sequence[int]) -> Reason | None:
    """Follows the count of pieces along the line, and then the piece that moves first."""
    gain, plies = last_gain(board, line)
    if gain and plies <= LONGEST_PLAN:
        return Plan.GAIN(count=gain, plies=plies) if gain > 0 else Plan.LOSS(count=-gain)
    assert isinstance(board.state, CheckersPosition)
    position, runner = board.state, origin(line[0])
    for ply, move in enumerate(line[:LONGEST_PLAN], 1):
        if ply % 2 and origin(move) == runner:
            if _crowns(position, move):
                return Plan.CROWNING(plies=ply) if ply > 1 else None
            runner = target(move)
        elif not ply % 2 and turned(captured(move)) >> runner & 1:
            break
        position = position.play(move)
    return None
