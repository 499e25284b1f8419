"""Stored games."""

import time
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert

from webapp.storage.database import Database
from webapp.storage.tables import games


@dataclass(frozen=True)
class GameRecord:
    id: str
    game: str
    start: str
    moves: list[str]
    setup: dict[str, Any]
    paused: bool = False
    result: str | None = None
    """`1-0` when the first player won, `0-1`, `1/2-1/2`, or None during play."""
    updated: float = 0.0


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, game_id: str) -> GameRecord | None:
        with self._database.reading() as connection:
            row = connection.execute(select(games).where(games.c.id == game_id)).first()
        return GameRecord(**row._asdict()) if row else None

    def unfinished(self, limit: int) -> list[GameRecord]:
        """The games still in play, latest first."""
        query = select(games).where(games.c.result.is_(None)).order_by(games.c.updated.desc())
        with self._database.reading() as connection:
            return [GameRecord(**row._asdict()) for row in connection.execute(query.limit(limit))]

    def save(self, record: GameRecord) -> None:
        """Store the game as it now is. One with no move is not kept."""
        values = asdict(record) | {"updated": time.time()}
        upsert = (
            insert(games).values(values).on_conflict_do_update(index_elements=["id"], set_=values)
        )
        with self._database.writing() as connection:
            connection.execute(
                upsert if record.moves else delete(games).where(games.c.id == record.id)
            )
