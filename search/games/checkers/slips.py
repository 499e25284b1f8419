"""The ways to lose a piece in checkers, in words. `exchanges.py` proves them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from search.coach.coaching import Point, spelled
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.exchanges import Exchange, Haul, Reckoner, TooTangledError, lead
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import write_move
from search.games.checkers.position import CheckersPosition

Telling = Callable[[CheckersPosition, Sequence[int], Reckoner], Point | None]


def slip(board: Board, line: Sequence[int]) -> Point | None:
    return _told(_giveaway, board, line)


def coup(board: Board, line: Sequence[int]) -> Point | None:
    return _told(_shot, board, line) or _told(_squeeze, board, line)


def _told(telling: Telling, board: Board, line: Sequence[int]) -> Point | None:
    assert isinstance(board.state, CheckersPosition)
    with suppress(TooTangledError):
        return telling(board.state, line, Reckoner(board))
    return None


def _giveaway(position: CheckersPosition, line: Sequence[int], reckoner: Reckoner) -> Point | None:
    """The captures that the move itself sets off cost a piece."""
    plies = next((at for at, it in enumerate(line[1:], 1) if not captured(it)), len(line))
    (gave, took), end = _played_out(position, line[:plies])
    if gave.pieces <= took.pieces or not (
        end.is_quiet() and reckoner.loses_piece(position, line[0])
    ):
        return None
    if not took.pieces:
        return Point(f"Gives away {gave.named()}", plies)
    return Point(f"Gives {gave.named()} for only {took.named('one')}", plies)


def _shot(position: CheckersPosition, line: Sequence[int], reckoner: Reckoner) -> Point | None:
    """Pieces are offered, and each reply is a compulsory capture, until more have come back."""
    won = _first_gain(position, line)
    if not won or captured(line[0]) or not all(map(captured, line[1:won:2])):
        return None
    if not reckoner.forces_gain(position, line[0]):
        return None
    (gave, took), _ = _played_out(position, line[:won])
    deal = f"{spelled(took.pieces)}-for-{spelled(gave.pieces)}"
    return Point(f"a {deal}, starting with {write_move(position, line[0])}", won)


def _squeeze(position: CheckersPosition, line: Sequence[int], reckoner: Reckoner) -> Point | None:
    """A calm move, after which a piece is lost whatever the reply."""
    won, after = _first_gain(position, line), position.play(line[0])
    if not won or captured(line[0]) or not after.is_quiet():
        return None
    if not reckoner.wins_piece(position, line[0], 1):
        return None
    jumps = [captured(it) for it in legal_moves(after.passed()) if origin(it) == target(line[0])]
    is_fork = any(one and other and not one & other for one in jumps for other in jumps)
    move = write_move(position, line[0])
    if is_fork:
        return Point(f"the fork {move}, which wins a piece", won)
    return Point(f"{move}, which wins a piece whatever the reply", won)


def _first_gain(position: CheckersPosition, line: Sequence[int]) -> int:
    """The first ply after which all is calm and the side that began is better off, or else 0."""
    start = lead(position)
    for ply, move in enumerate(line, 1):
        position = position.play(move)
        if position.is_quiet() and (-lead(position) if ply % 2 else lead(position)) > start:
            return ply
    return 0


def _played_out(
    position: CheckersPosition, line: Sequence[int]
) -> tuple[Exchange, CheckersPosition]:
    hauls = [Haul(), Haul()]
    for ply, move in enumerate(line):
        hauls[ply % 2] = hauls[ply % 2].plus(position, move)
        position = position.play(move)
    return Exchange(gave=hauls[1], took=hauls[0]), position
