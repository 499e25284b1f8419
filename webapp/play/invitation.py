"""What the address `/play/GAME?side=friend` asks for."""

import secrets

from search import Board, SettingError
from search.core.errors import quoted
from search.records import read_moves
from webapp.play.setup import FRIEND, SEATS, read_parameters


def is_invitation(query: str) -> bool:
    return read_parameters(query).get("side", "").strip().lower() == FRIEND


def read_invitation(game: str, query: str) -> tuple[Board, int]:
    """The start, and the inviter's seat. Unless they choose one, they make the next move."""
    given = read_parameters(query)
    board = read_moves(game, given.pop("position", ""), given.pop("moves", ""))
    seats = {"": board.turn, "random": secrets.randbelow(2), SEATS[0]: 0, SEATS[1]: 1}
    if (seat := given.pop("seat", "").strip().lower()) not in seats:
        raise SettingError(f"seat must be first, second or random, not {quoted(seat)}.")
    for name in sorted(given.keys() - {"side"}):
        raise SettingError(
            f"A game with a friend takes position, moves and seat, but not {quoted(name)}."
        )
    return board, seats[seat]
