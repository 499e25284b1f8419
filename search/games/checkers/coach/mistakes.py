"""The ways to lose a piece in checkers. `exchanges.py` proves them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from search.coach.coaching import Motif
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.coach.exchanges import (
    Captures,
    Exchange,
    ExchangeSearch,
    NodeLimitError,
    lead,
)
from search.games.checkers.coach.sentences import Combination, Mistake
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import write_move
from search.games.checkers.position import CheckersPosition

Finder = Callable[[CheckersPosition, Sequence[int], ExchangeSearch], Motif | None]


def mistake(board: Board, line: Sequence[int]) -> Motif | None:
    return _find(_giveaway, board, line)


def combination(board: Board, line: Sequence[int]) -> Motif | None:
    return _find(_shot, board, line) or _find(_squeeze, board, line)


def _find(finder: Finder, board: Board, line: Sequence[int]) -> Motif | None:
    assert isinstance(board.state, CheckersPosition)
    with suppress(NodeLimitError):
        return finder(board.state, line, ExchangeSearch(board))
    return None


def _giveaway(
    position: CheckersPosition, line: Sequence[int], search: ExchangeSearch
) -> Motif | None:
    """The captures that the move itself sets off cost a piece."""
    plies = next((at for at, it in enumerate(line[1:], 1) if not captured(it)), len(line))
    (gave, took), end = _played_out(position, line[:plies])
    if gave.pieces <= took.pieces or not (end.is_quiet() and search.loses_piece(position, line[0])):
        return None
    if not took.pieces:
        return Motif(Mistake.GIVEAWAY(gave=gave), plies)
    return Motif(Mistake.BAD_TRADE(gave=gave, took=took), plies)


def _shot(position: CheckersPosition, line: Sequence[int], search: ExchangeSearch) -> Motif | None:
    """Pieces are offered, and each reply is a compulsory capture, until more have come back."""
    won = _first_gain(position, line)
    if not won or captured(line[0]) or not all(map(captured, line[1:won:2])):
        return None
    if not search.forces_gain(position, line[0]):
        return None
    (gave, took), _ = _played_out(position, line[:won])
    first = write_move(position, line[0])
    return Motif(Combination.SHOT(took=took.pieces, gave=gave.pieces, first=first), won)


def _squeeze(
    position: CheckersPosition, line: Sequence[int], search: ExchangeSearch
) -> Motif | None:
    """A quiet move, after which a piece is lost whatever the reply."""
    won, after = _first_gain(position, line), position.play(line[0])
    if not won or captured(line[0]) or not after.is_quiet():
        return None
    if not search.wins_piece(position, line[0], 1):
        return None
    jumps = [captured(it) for it in legal_moves(after.passed()) if origin(it) == target(line[0])]
    is_fork = any(one and other and not one & other for one in jumps for other in jumps)
    move = write_move(position, line[0])
    if is_fork:
        return Motif(Combination.FORK(first=move), won)
    return Motif(Combination.SQUEEZE(first=move), won)


def _first_gain(position: CheckersPosition, line: Sequence[int]) -> int:
    """The first ply after which all is quiet and the side that began is better off, or else 0."""
    start = lead(position)
    for ply, move in enumerate(line, 1):
        position = position.play(move)
        if position.is_quiet() and (-lead(position) if ply % 2 else lead(position)) > start:
            return ply
    return 0


def _played_out(
    position: CheckersPosition, line: Sequence[int]
) -> tuple[Exchange, CheckersPosition]:
    taken = [Captures(), Captures()]
    for ply, move in enumerate(line):
        taken[ply % 2] = taken[ply % 2].plus(position, move)
        position = position.play(move)
    return Exchange(gave=taken[1], took=taken[0]), position
