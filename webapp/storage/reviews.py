"""The grades of a stored game's moves. They count toward its owner's space, and go with it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import delete, insert, select

from search import Board
from search.coach.coaching import coaching
from search.coach.review import THRESHOLDS, Grade, moves_played, stages
from search.coach.sentences import MistakeReason
from webapp.limits import Limits
from webapp.storage.database import Database
from webapp.storage.games import GameStore, StoredGame
from webapp.storage.space import make_room, size_of
from webapp.storage.tables import games, grades

Json = dict[str, Any]


@dataclass(frozen=True)
class Flagged:
    """The move that led to `ply` of a game. It was played on `board`."""

    stored: StoredGame
    ply: int
    board: Board
    grade: Grade


class ReviewStore:
    """A row is read only while the game still has its move, and a review would still say that."""

    def __init__(self, database: Database, owner: str, limits: Limits) -> None:
        self._database, self._owner, self._limits = database, owner, limits
        self._games = GameStore(database, owner, limits)
        self._owned = grades.c.owner == owner

    def add(self, game_id: str, ply: int, board: Board, judged: Json) -> None:
        """Keep what was said of a move on `board`, if the game is there and so is the space."""
        row = {
            "owner": self._owner,
            "game_id": game_id,
            "ply": ply,
            "key": _key(board, judged["grade"]["move"]),
            "label": judged["grade"]["label"],
            "grade": judged,
        }
        this = self._owned & (grades.c.game_id == game_id) & (grades.c.ply == ply)
        game = select(games.c.id).where(games.c.owner == self._owner, games.c.id == game_id)
        with self._database.writing() as connection:
            if make_room(connection, self._owner, self._limits) and connection.scalar(game):
                connection.execute(delete(grades).where(this))
                connection.execute(insert(grades), row | {"size": size_of(row)})

    def of_game(self, stored: StoredGame) -> dict[int, Json]:
        """All that `add` was given and that still holds, by ply."""
        return {ply: judged for ply, _, judged in self._current(stored)}

    def flagged(self, game: str, game_id: str | None = None, limit: int = 200) -> list[Flagged]:
        """Both sides' flagged moves, in the order played, and the latest game first."""
        reviewed = select(grades.c.game_id).where(self._owned, grades.c.label.is_not(None))
        query = select(games.c.id).where(
            games.c.owner == self._owner,
            games.c.game == game,
            games.c.deleted.is_(None),
            games.c.id == game_id if game_id else games.c.id.in_(reviewed),
        )
        found: list[Flagged] = []
        for row in self._database.rows(query.order_by(games.c.updated.desc()).limit(limit)):
            if len(found) < limit and (stored := self._games.get(row.id)):
                found += [
                    Flagged(stored, ply, board, _flagged_grade(judged["grade"]))
                    for ply, board, judged in self._current(stored)
                    if judged["grade"]["label"]
                ]
        return found[:limit]

    def _current(self, stored: StoredGame) -> Iterator[tuple[int, Board, Json]]:
        query = select(grades).where(self._owned, grades.c.game_id == stored.id)
        rows, record = {it.ply: it for it in self._database.rows(query)}, stored.record
        end = Board.replay(record.game, record.start, record.line.moves[: max(rows, default=0)])
        for ply, (board, move) in enumerate(moves_played(end), 1):
            if ply in rows and rows[ply].key == _key(board, move):
                yield ply, board, rows[ply].grade


def _key(board: Board, move: str) -> str:
    """Names all that a grade depends on."""
    game = board.game
    place = game.name, board.position, board.repeatable_keys(), board.last_move, move
    reviewer = (
        stages(game.name),
        THRESHOLDS,
        coaching(game).draw_margin,
        coaching(game).result_scale,
    )
    # A user's own game changes whenever its file is saved.
    saved = game.file and game.file.exists() and game.file.stat().st_mtime_ns
    return hashlib.sha256(json.dumps([place, reviewer, saved]).encode()).hexdigest()[:16]


def _flagged_grade(stored: Json) -> Grade:
    read: Json = stored | {"reason": MistakeReason.STORED(sentence=stored["reason"])}
    return Grade(**{it.name: read[it.name] for it in fields(Grade)})
