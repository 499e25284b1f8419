"""Tactics, plans and mistakes in checkers. `exchanges.py` proves what wins or loses a piece."""

from collections.abc import Sequence
from contextlib import suppress

from search.coach.coaching import Motif, Reason
from search.coach.lines import gains, last_gain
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
from search.games.checkers.coach.sentences import Combination, Mistake, Plan, Tactic
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import cells, route, write_move
from search.games.checkers.position import CheckersPosition

LONGEST_PLAN = 12
"""The far end of a line is its least searched part, so no plan is read from beyond this ply."""


def tactic(board: Board, move: int) -> Reason | None:
    position: CheckersPosition = board.state
    after = position.play(move)
    if after.is_lost() and after.own:
        return Tactic.BLOCKADE(rival=after.turn)
    if after.is_lost():
        return Tactic.LAST_CAPTURE(rival=after.turn, count=captured(move).bit_count())
    with suppress(NodeLimitError):
        if captured(move):
            return _capture(board, position, move, ExchangeSearch(board))
        return (_step if after.is_quiet() else _offer)(position, move, ExchangeSearch(board))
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


def mistake(board: Board, line: Sequence[int]) -> Motif | None:
    """The captures that the move itself sets off cost a piece."""
    position: CheckersPosition = board.state
    plies = next((at for at, it in enumerate(line[1:], 1) if not captured(it)), len(line))
    (gave, took), end = _played_out(position, line[:plies])
    if gave.pieces <= took.pieces or not end.is_quiet():
        return None
    reason = Mistake.BAD_TRADE(gave=gave, took=took) if took.pieces else Mistake.GIVEAWAY(gave=gave)
    with suppress(NodeLimitError):
        if ExchangeSearch(board).loses_piece(position, line[0]):
            return Motif(reason, plies)
    return None


def combination(board: Board, line: Sequence[int]) -> Motif | None:
    """A move that captures nothing, but wins a piece by force."""
    plies = next((ply for gain, ply in gains(board, line) if gain > 0), 0)
    if plies and not captured(line[0]):
        find = _squeeze if board.state.play(line[0]).is_quiet() else _shot
        with suppress(NodeLimitError):
            if reason := find(board.state, line[:plies], ExchangeSearch(board)):
                return Motif(reason, plies)
    return None


def _shot(position: CheckersPosition, line: Sequence[int], search: ExchangeSearch) -> Reason | None:
    """Pieces are offered, and each reply is a compulsory capture, until more have come back."""
    if not (all(map(captured, line[1::2])) and search.forces_gain(position, line[0])):
        return None
    (gave, took), _ = _played_out(position, line)
    return Combination.SHOT(took=took.pieces, gave=gave.pieces, first=write_move(position, line[0]))


def _squeeze(
    position: CheckersPosition, line: Sequence[int], search: ExchangeSearch
) -> Reason | None:
    """A quiet move, after which a piece is lost whatever the reply."""
    if not search.wins_piece(position, line[0], 1):
        return None
    again, first = position.play(line[0]).passed(), write_move(position, line[0])
    jumps = [captured(it) for it in legal_moves(again) if origin(it) == target(line[0])]
    is_fork = any(one and other and not one & other for one in jumps for other in jumps)
    return Combination.FORK(first=first) if is_fork else Combination.SQUEEZE(first=first)


def _played_out(
    position: CheckersPosition, line: Sequence[int]
) -> tuple[Exchange, CheckersPosition]:
    taken = [Captures(), Captures()]
    for ply, move in enumerate(line):
        taken[ply % 2] = taken[ply % 2].plus(position, move)
        position = position.play(move)
    return Exchange(gave=taken[1], took=taken[0]), position
