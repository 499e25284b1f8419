"""Recorded games as text: PDN for checkers, and a line of moves for the other games."""

from collections.abc import Iterator

from search.records import move_strings
from search.records.pdn_reader import read_pdn
from search.records.pdn_writer import write_pdn
from search.records.record import Reading, Record


def read_games(game: str, text: str) -> Iterator[Reading]:
    """Each record of a file, or its fault. One bad record does not affect the others."""
    return read_pdn(text) if game == "checkers" else move_strings.read(game, text)


def write_game(record: Record) -> str:
    """Text that ends in a line break, and can be joined with that of other games."""
    return write_pdn(record) if record.game == "checkers" else move_strings.write(record)
