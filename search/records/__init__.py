"""Recorded games as text, in a game's own format or else one game a line.

No part of a text is dropped or taken in another sense without a word: it is in a record, or else
in a `ParsedRecord`'s error or notes.
"""

import re
from collections.abc import Iterator
from typing import Protocol

from search.core.catalog import GAMES, find_game
from search.core.errors import InputError
from search.core.game import Part
from search.engine.board import Board
from search.records import move_strings
from search.records.record import GameRecord, ParsedRecord

MANY_FAULTS = 1000

_JSON = re.compile(r"""[\s\[\ufeff]*+\{\s*+["'][^"'\n]{1,100}["'] *:""")


class RecordFormat(Protocol):
    """How games are kept in files."""

    SUFFIX: str
    SUMMARY: str
    KEEPS_TAGS: bool

    def read(self, game: str, text: str) -> Iterator[ParsedRecord]: ...

    def read_moves(self, board: Board, text: str) -> list[str]: ...

    def write(self, record: GameRecord) -> str: ...

    def resembles(self, text: str) -> bool:
        """Whether the text is plainly in this format, and so is no other game's."""


RECORD_FORMAT = Part[RecordFormat]("record_format")


def record_format(game: str) -> RecordFormat:
    return RECORD_FORMAT.of(find_game(game)) or move_strings


def read_games(game: str, text: str, as_openings: bool = False) -> Iterator[ParsedRecord]:
    """Each record of a file, or its fault. One bad record does not affect the others."""
    check_kind(game, text)
    form, faulty = record_format(game), 0
    is_plain = form is move_strings
    for parsed in move_strings.read(game, text, as_openings) if is_plain else form.read(game, text):
        if is_hopeless(faulty, parsed.number - 1):
            raise InputError(
                f"{faulty:,} of the first {parsed.number - 1:,} games are faulty,"
                " so the rest of the file was not read."
            )
        faulty += bool(parsed.error)
        yield parsed


def check_kind(game: str, text: str) -> None:
    """Refuse a file that is in another format than this game's."""
    form = record_format(game)
    if _JSON.match(text):
        raise InputError(f"This is JSON, and a file of {find_game(game).title} is {form.SUMMARY}.")
    for other in GAMES:
        if (theirs := record_format(other)) is not form and theirs.resembles(text):
            kind = f"a {theirs.SUMMARY} file of {other} games"
            raise InputError(f"This is {kind}, not {find_game(game).title}.")


def is_hopeless(faulty: int, total: int) -> bool:
    """Whether so many of a file's first records are faulty that it must be something else."""
    return faulty >= MANY_FAULTS and 2 * faulty > total


def read_moves(game: str, position: str, text: str) -> Board:
    """The board after the moves in an address, a form or a command, written as a file has them."""
    return Board.replay(game, position, record_format(game).read_moves(Board(game, position), text))


def write_game(record: GameRecord) -> str:
    """Text that ends in a line break, and can be joined with that of other games."""
    return record_format(record.game).write(record)
