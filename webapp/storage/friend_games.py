"""Games between two visitors. Such a game has no one owner: its id, which is secret, leads to it.

It enters the players' libraries only when it ends, as a copy each. Until then nothing that reads
a library can review it, and from then on neither player can touch the other's.
"""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, insert, select, update

from search.core.catalog import all_games
from webapp.errors import LimitError, NotFoundError
from webapp.limits import Limits
from webapp.storage.database import Database
from webapp.storage.games import GameStore, StoredGame
from webapp.storage.space import check_space, size_of
from webapp.storage.tables import friend_games

FRIEND_ID_PATTERN = "[0-9a-f]{24}"
DAYS_KEPT_UNPLAYED = 7
ENDED = (
    "This link leads to no game. It may be cut short, or the invitation was withdrawn or is over "
    f"{DAYS_KEPT_UNPLAYED} days old, or both players have deleted the game."
)

_rows = friend_games.c
# Each move runs this, and to build it takes longer than to run it.
_UPDATE = update(friend_games).where(_rows.id == bindparam("this"))


def new_friend_id() -> str:
    return secrets.token_hex(12)


@dataclass(frozen=True)
class StoredFriendGame:
    id: str
    game: str
    state: dict[str, Any]
    is_played: bool
    """One that lacks a guest or a move is not kept for long."""
    copies: Sequence[StoredGame] = ()
    """Once it has ended: for the inviter's library, and for the guest's."""


@dataclass(frozen=True)
class FoundFriendGame:
    id: str
    game: str
    state: dict[str, Any]
    owners: tuple[str | None, str | None]
    """The inviter and the guest. One who has not come, or has erased everything, is None."""
    updated: float


class FriendGameStore:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self._limits = database, limits

    def get(self, game: str, game_id: str) -> FoundFriendGame:
        for found in self._select((_rows.id == game_id) & (_rows.game == game), 1):
            return found
        raise NotFoundError(ENDED)

    def unfiled(self, owner: str, game: str | None, limit: int) -> list[FoundFriendGame]:
        """A visitor's games that are not in their library yet, latest first, invitations last."""
        is_own = (_rows.inviter == owner) | (_rows.guest == owner)
        is_wanted = is_own & _rows.game.in_([game] if game else list(all_games()))
        return self._select(is_wanted & ~_rows.is_filed, limit)

    def invite(self, game: StoredFriendGame, inviter: str) -> None:
        with self._database.writing() as connection:
            _add(connection, game, inviter, None)
            check_space(connection, inviter, self._limits)

    def withdraw(self, game_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(friend_games).where(_rows.id == game_id))

    def seat(self, game: StoredFriendGame, guest: str) -> None:
        with self._database.writing() as connection:
            connection.execute(_UPDATE, {"this": game.id, "guest": guest})
            self._change(connection, game)
            check_space(connection, guest, self._limits)

    def save(self, game: StoredFriendGame) -> None:
        """A game that has begun goes on, and is filed, even if a player's space is full."""
        with self._database.writing() as connection:
            self._change(connection, game)

    def add_rematch(self, ended: StoredFriendGame, rematch: StoredFriendGame) -> None:
        with self._database.writing() as connection:
            row = _row(connection, ended.id)
            if not (row.inviter and row.guest):
                raise NotFoundError("Your friend has left this server.")
            self._change(connection, ended)
            _add(connection, rematch, row.inviter, row.guest)
            try:
                for owner in (row.inviter, row.guest):
                    check_space(connection, owner, self._limits)
            except LimitError:
                raise LimitError("One of you has no space left for another game.") from None

    def _change(self, connection: Connection, game: StoredFriendGame) -> None:
        if game.copies and not (row := _row(connection, game.id)).is_filed:
            for owner, copy in zip((row.inviter, row.guest), game.copies, strict=True):
                if owner:
                    GameStore(self._database, owner, self._limits).file(connection, copy)
        if not connection.execute(_UPDATE, {"this": game.id, **_columns(game)}).rowcount:
            raise NotFoundError(ENDED)

    def _select(self, condition: ColumnElement[bool], limit: int) -> list[FoundFriendGame]:
        is_current = _rows.expires.is_(None) | (_rows.expires > time.time())
        order = _rows.guest.is_(None), _rows.updated.desc()
        query = select(friend_games).where(condition, is_current).order_by(*order)
        return [
            FoundFriendGame(it.id, it.game, it.state, (it.inviter, it.guest), it.updated)
            for it in self._database.rows(query.limit(limit))
        ]


def _row(connection: Connection, game_id: str) -> Row[Any]:
    if row := connection.execute(select(friend_games).where(_rows.id == game_id)).first():
        return row
    raise NotFoundError(ENDED)


def _add(connection: Connection, game: StoredFriendGame, inviter: str, guest: str | None) -> None:
    """Those that nobody can open any more make way."""
    connection.execute(delete(friend_games).where(_rows.expires < time.time()))
    fixed = {"id": game.id, "game": game.game, "inviter": inviter, "guest": guest}
    connection.execute(insert(friend_games), fixed | _columns(game))


def _columns(game: StoredFriendGame) -> dict[str, Any]:
    """Once it is filed its copies take up the players' space, which deleting those gives back."""
    now = time.time()
    return {
        "state": game.state,
        "is_filed": bool(game.copies),
        "updated": now,
        "expires": None if game.is_played else now + DAYS_KEPT_UNPLAYED * 24 * 3600,
        "size": 0 if game.copies else size_of(game.state),
    }
