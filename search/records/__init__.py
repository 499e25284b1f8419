"""Recorded games as text: PDN for checkers, and a line of moves for the other games.

No part of a text is dropped or taken in another sense without a word: it is in a record, or else
in a `Reading`'s error or notes.
"""

from collections.abc import Iterator
from types import ModuleType

from search.board import Board
from search.errors import InputError
from search.games.registry import find_game
from search.records import move_strings, pdn
from search.records.record import Reading, Record


def _format(game: str) -> ModuleType:
    return pdn if find_game(game).name == pdn.GAME else move_strings


def read_games(game: str, text: str) -> Iterator[Reading]:
    """Each record of a file, or its fault. One bad record does not affect the others."""
    if _format(game) is not pdn and pdn.resembles(text):
        raise InputError(f"This is a PDN file of {pdn.GAME} games, not {find_game(game).title}.")
    yield from _format(game).read(game, text)


def read_moves(game: str, position: str, text: str) -> Board:
    """The board after the moves in an address, a form or a command, written as a file has them."""
    return Board.replay(game, position, _format(game).read_moves(Board(game, position), text))


def write_game(record: Record) -> str:
    """Text that ends in a line break, and can be joined with that of other games."""
    text: str = _format(record.game).write(record)
    return text
