"""Stored games, played here or imported."""

import hashlib
import io
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from search.core.catalog import all_games
from search.files.text import MAX_RECORD_LENGTH
from search.records import record_format, write_game
from search.records.record import UNFINISHED, GameRecord, Line
from webapp.errors import NotFoundError
from webapp.limits import Limits
from webapp.storage.database import Database, new_id
from webapp.storage.friend_links import end_discarded_links
from webapp.storage.space import check_space, make_room, size_of
from webapp.storage.tables import friend_games, games, shares
from webapp.storage.thoughts import StoredThought, ThoughtStore

DAYS_KEPT_DELETED = 30
DELETED = "This game was deleted. To go on, restore it in the library."
MOST_SEARCH_WORDS = 10
BATCH = 500
PIECE = 500


@dataclass(frozen=True)
class StoredGame:
    id: str
    record: GameRecord
    play: dict[str, Any] | None = None
    """For a game played here, what it takes to go on with it."""
    updated: float = 0.0


class GameStore:
    def __init__(self, database: Database, owner: str, limits: Limits) -> None:
        self._database, self._owner, self._limits = database, owner, limits
        self.thoughts = ThoughtStore(database, owner)
        self._own = games.c.owner == owner
        self._visible = self._own & games.c.deleted.is_(None)

    def get(self, game_id: str) -> StoredGame | None:
        return next(
            iter(self._select(self._visible & _is_offered() & (games.c.id == game_id), 1)), None
        )

    def is_free(self, game_id: str) -> bool:
        """Whether a new game may have this id: no game has it, not even a deleted one."""
        return not self._database.rows(select(games.c.id).where(self._own, games.c.id == game_id))

    def unfinished(self, limit: int) -> list[StoredGame]:
        is_in_play = (games.c.result == UNFINISHED) & games.c.play.is_not(None)
        return self._select(self._visible & _is_offered() & is_in_play, limit)

    def count(self, game: str | None, text: str, deleted: bool = False) -> int:
        """How many games have every word of `text`."""
        query = select(func.count()).where(self._matching(game, text, deleted))
        return int(self._database.rows(query)[0][0])

    def set_aside(self) -> dict[str, int]:
        """How many are kept of each user's game that is not on offer. Nothing else shows them."""
        query = select(games.c.game).where(self._visible, ~_is_offered())
        return Counter(it.game for it in self._database.rows(query))

    def search(
        self, game: str | None, text: str, limit: int, offset: int, deleted: bool = False
    ) -> list[StoredGame]:
        """A page of the games that `count` counts, latest first."""
        return self._select(self._matching(game, text, deleted), limit, offset)

    def records(self, game: str, ids: Sequence[str] = ()) -> Iterator[list[GameRecord]]:
        """The games with these ids or else all of them, oldest first, in batches."""
        query = select(games.c.id).where(self._visible, games.c.game == _stored_name(game))
        known = [it.id for it in self._database.rows(query.order_by(games.c.updated))]
        for missing in sorted(set(ids) - set(known)):
            raise NotFoundError(f"There is no {game} game with the id {missing[:40]!r}.")
        wanted = list(ids or known)
        for first in range(0, len(wanted), BATCH):
            batch = wanted[first : first + BATCH]
            # Asked to sort or to test `deleted`, SQLite would scan all of the owner's games.
            rows = self._database.rows(select(games).where(self._own, games.c.id.in_(batch)))
            found = {it.id: replace(_read(it).record, game=game) for it in rows if not it.deleted}
            yield [found[it] for it in batch if it in found]

    def save(self, game: StoredGame, thought: StoredThought | None = None) -> None:
        """Store a game in play as it now is, with the search behind a new last move.

        One with no move is not kept. One that has begun may go on when its owner's space is
        full, but without its searches.
        """
        values, this = self._columns(game, time.time()), self._own & (games.c.id == game.id)
        plies = len(game.record.line.plies)
        row = thought and self.thoughts.row(game.id, plies, thought)
        with self._database.writing() as connection:
            if connection.scalar(select(games.c.deleted).where(this)):
                raise NotFoundError(DELETED)
            if not plies:
                connection.execute(delete(games).where(this))
                self._end_sharing(connection, game.id)
                return
            if not row:
                self.thoughts.drop_after(connection, game.id, plies)
            elif not make_room(connection, self._owner, self._limits):
                row = None
            values["size"] += self.thoughts.size(connection, game.id) + (row["size"] if row else 0)
            if not connection.execute(update(games).where(this), values).rowcount:
                connection.execute(insert(games), values)
                check_space(connection, self._owner, self._limits)
            if row:
                self.thoughts.add(connection, row)

    def file(self, connection: Connection, game: StoredGame) -> None:
        """Store a game that has ended elsewhere, in the transaction that ends it."""
        connection.execute(insert(games), self._columns(game, time.time()))

    def add(self, records: Sequence[GameRecord]) -> list[tuple[str, bool]]:
        """For each record, its id and whether it is new. A deleted twin is brought back."""
        now = time.time()
        rows = [
            self._columns(StoredGame(new_id(), it), now + index * 1e-6)
            for index, it in enumerate(records)
        ]
        is_twin = self._own & games.c.fingerprint.in_([row["fingerprint"] for row in rows])
        with self._database.writing() as connection:
            twins = connection.execute(
                select(games.c.fingerprint, games.c.id, games.c.deleted).where(is_twin)
            ).all()
            known = {it.fingerprint: it.id for it in twins}
            fresh = [
                row for row in rows if known.setdefault(row["fingerprint"], row["id"]) == row["id"]
            ]
            if fresh:
                connection.execute(insert(games), fresh)
            connection.execute(update(games).where(is_twin).values(deleted=None))
            check_space(connection, self._owner, self._limits)
        new = {row["id"] for row in fresh}
        back = {it.fingerprint for it in twins if it.deleted}
        return [
            (known[it["fingerprint"]], it["id"] in new or it["fingerprint"] in back) for it in rows
        ]

    def set_deleted(self, game_id: str, is_deleted: bool) -> None:
        change = update(games).where(self._own, games.c.id == game_id)
        with self._database.writing() as connection:
            if not connection.execute(
                change.values(deleted=time.time() if is_deleted else None)
            ).rowcount:
                raise NotFoundError("There is no such game.")
            if is_deleted:
                self._end_sharing(connection, game_id)
                end_discarded_links(connection, friend_games.c.id == game_id)
            connection.execute(
                delete(games).where(
                    self._own, games.c.deleted < time.time() - DAYS_KEPT_DELETED * 24 * 3600
                )
            )

    def _matching(self, game: str | None, text: str, deleted: bool) -> ColumnElement[bool]:
        condition = self._own & games.c.deleted.is_not(None) if deleted else self._visible
        condition &= games.c.game == game if game else _is_offered()
        for word in _searchable(text).split()[:MOST_SEARCH_WORDS]:
            condition &= func.instr(games.c.search_text, word) > 0
        return condition

    def _end_sharing(self, connection: Connection, game_id: str) -> None:
        """A game can come back under its id, and a link that has ended must not come with it."""
        this = (shares.c.kind == "game") & (shares.c.target == game_id)
        connection.execute(delete(shares).where(shares.c.owner == self._owner, this))

    def _select(
        self, condition: ColumnElement[bool], limit: int, offset: int = 0
    ) -> list[StoredGame]:
        latest = games.c.deleted.desc(), games.c.updated.desc()
        query = select(games).where(self._own, condition).order_by(*latest)
        return [_read(row) for row in self._database.rows(query.limit(limit).offset(offset))]

    def _columns(self, game: StoredGame, updated: float) -> dict[str, Any]:
        record, name = game.record, _stored_name(game.record.game)
        # A duplicate has the same tags in any order and letter case, moves and comments.
        tags = sorted((tag.casefold(), value) for tag, value in record.tags)
        keeps_tags = record_format(record.game).KEEPS_TAGS
        text = write_game(replace(record, tags=tags) if keeps_tags else record)
        columns = {
            "id": game.id,
            "owner": self._owner,
            "game": name,
            "start": record.start,
            "line": record.line.to_json(),
            "tags": record.tags,
            "result": record.result,
            "play": game.play,
            "fingerprint": hashlib.sha256(f"{name} {text}".encode()).hexdigest()[:32],
            "search_text": _searchable(
                " ".join([*(value for _, value in tags), record.result, *_words(record.line)])
            ),
            "updated": updated,
            "deleted": None,
        }
        return columns | {"size": size_of(columns)}


def _stored_name(game: str) -> str:
    """A command names a user's game by its file's path, and a server by the stem."""
    return game if game in all_games() else PurePath(game).stem


def _is_offered() -> ColumnElement[bool]:
    return games.c.game.in_(list(all_games()))


def _words(line: Line) -> Iterator[str]:
    """The moves and comments of a line and of all its variations."""
    yield ("" if all(len(it) == 1 for it in line.moves) else " ").join(line.moves)
    yield from filter(None, [line.comment, *(ply.comment for ply in line.plies)])
    for ply in line.plies:
        for variation in ply.variations:
            yield from _words(variation)


def _searchable(text: str) -> str:
    """Without letter case or accents, and no longer than a record may be.

    Normalizing is quadratic in a run of accents, and makes 18 letters of one ligature. So it goes
    piece by piece.
    """
    plain = io.StringIO()
    for at in range(0, len(text), PIECE):
        piece = unicodedata.normalize("NFKD", text[at : at + PIECE]).casefold()
        if plain.tell() < MAX_RECORD_LENGTH:
            plain.write(re.sub("[\u0300-\u036f]", "", piece))
    return plain.getvalue()


def _read(row: Row[Any]) -> StoredGame:
    tags = [(name, value) for name, value in row.tags]
    return StoredGame(
        row.id,
        GameRecord(row.game, row.start, Line.from_json(row.line), row.result, tags),
        row.play,
        row.updated,
    )
