"""Brings a file's games into the library."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from search import InputError
from search.records import read_games
from search.records.record import Record
from webapp.storage.games import GameStore

BATCH = 200


class Imported(NamedTuple):
    number: int
    share: float
    record: Record | None
    error: str | None
    notes: tuple[str, ...] = ()
    """What was skipped or read in another sense, in this record or just before it."""
    id: str = ""
    is_new: bool = False


def import_games(game: str, text: str, store: GameStore) -> Iterator[list[Imported]]:
    """Each batch is stored before it is yielded."""
    readings, is_empty = read_games(game, text), True
    while batch := list(islice(readings, BATCH)):
        stored, is_empty = iter(store.add([it.record for it in batch if it.record])), False
        yield [Imported(*it, *next(stored)) if it.record else Imported(*it) for it in batch]
    if is_empty:
        raise InputError("There is no game in that text.")
