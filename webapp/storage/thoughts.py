"""The search behind each engine move. It is written with its game, and goes when that does."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from webapp.json_text import json_text
from webapp.storage.database import Store, Write
from webapp.storage.space import ROW_BYTES
from webapp.storage.tables import thoughts

VERDICT_BYTES = 320
"""Counted from the start, since a verdict may be added later."""

# Each move runs these, and to build one takes longer than to run it.
_OF_GAME = (thoughts.c.owner == bindparam("who")) & (thoughts.c.game_id == bindparam("game"))
_DROP_AFTER = delete(thoughts).where(_OF_GAME, thoughts.c.ply > bindparam("at"))
_SIZE = select(func.sum(thoughts.c.size)).where(_OF_GAME)
_AT_PLY = _OF_GAME & (thoughts.c.ply == bindparam("at"))
_INSERT, _UPDATE = insert(thoughts), update(thoughts).where(_AT_PLY)


@dataclass(frozen=True)
class StoredThought:
    contents: dict[str, Any]
    verdict: dict[str, Any] | None = None


class ThoughtStore(Store):
    """A thought is filed under the ply that its move led to."""

    table = thoughts

    def get(self, game_id: str, ply: int) -> StoredThought | None:
        rows = self._database.rows(select(thoughts).where(_AT_PLY).params(self._at(game_id, ply)))
        if not rows:
            return None
        return StoredThought(json.loads(zlib.decompress(rows[0].packed)), rows[0].verdict)

    def adding_verdict(self, game_id: str, ply: int, verdict: dict[str, Any]) -> Write:
        values = self._at(game_id, ply) | {"verdict": verdict}
        return lambda connection: connection.execute(_UPDATE, values)

    def row(self, game_id: str, ply: int, thought: StoredThought) -> dict[str, Any]:
        """Packing takes a while, so do it before the transaction that `add` is part of."""
        packed = zlib.compress(json_text(thought.contents))
        return {
            "owner": self._owner,
            "game_id": game_id,
            "ply": ply,
            "size": ROW_BYTES + VERDICT_BYTES + len(packed),
            "verdict": thought.verdict,
            "packed": packed,
        }

    def add(self, connection: Connection, row: dict[str, Any]) -> None:
        connection.execute(_INSERT, row)

    def drop_after(self, connection: Connection, game_id: str, ply: int) -> None:
        connection.execute(_DROP_AFTER, self._at(game_id, ply))

    def size(self, connection: Connection, game_id: str) -> int:
        return connection.scalar(_SIZE, self._at(game_id)) or 0

    def _at(self, game_id: str, ply: int = 0) -> dict[str, Any]:
        return {"who": self._owner, "game": game_id, "at": ply}
