"""The ways to lose a piece in checkers. `exchanges.py` proves them."""

from collections.abc import Sequence
from contextlib import suppress

from search.coach.coaching import Motif, Reason
from search.coach.material import gains
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.coach.exchanges import (
    Captures,
    Exchange,
    ExchangeSearch,
    NodeLimitError,
)
from search.games.checkers.coach.sentences import Combination, Mistake
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import write_move
from search.games.checkers.position import CheckersPosition


def mistake(board: Board, line: Sequence[int]) -> Motif | None:
    """The captures that the move itself sets off cost a piece."""
    position = board.state
    assert isinstance(position, CheckersPosition)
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
    assert isinstance(board.state, CheckersPosition)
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
