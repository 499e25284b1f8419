"""The grades of a stored game's moves. They count toward its owner's space, and go with it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields

from sqlalchemy import insert, select

from search import Board
from search.coach.coaching import coaching
from search.coach.review import THRESHOLDS, Grade, moves_played, stages
from search.coach.sentences import MistakeReason
from search.files.paths import digest
from webapp.frames import Json
from webapp.storage.database import Store
from webapp.storage.games import GameStore, StoredGame
from webapp.storage.space import make_room, size_of
from webapp.storage.tables import games, grades

MOST_FLAGGED = 200


@dataclass(frozen=True)
class Flagged:
    """The move that led to `ply` of a game. It was played on `board`."""

    stored: StoredGame
    ply: int
    board: Board
    grade: Grade


class ReviewStore(Store):
    """A row is read only while the game still has its move, and a review would still say that."""

    table = grades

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
        row["size"] = size_of(row)
        game = select(games.c.id).where(games.c.owner == self._owner, games.c.id == game_id)
        with self._database.writing() as connection:
            if make_room(connection, self._owner, self._limits) and connection.scalar(game):
                connection.execute(insert(grades).prefix_with("OR REPLACE"), row)

    def of_game(self, stored: StoredGame) -> dict[int, Json]:
        """All that `add` was given and that still holds, by ply."""
        return {ply: judged for ply, _, judged in self._current(stored)}

    def flagged(self, game: str, game_id: str | None = None) -> list[Flagged]:
        """Both sides' flagged moves, in the order played, and the latest game first."""
        reviewed = select(grades.c.game_id).where(self._owned, grades.c.label.is_not(None))
        query = select(games.c.id).where(
            games.c.owner == self._owner,
            games.c.game == game,
            games.c.deleted.is_(None),
            games.c.id == game_id if game_id else games.c.id.in_(reviewed),
        )
        store = GameStore(self._database, self._owner, self._limits)
        found: list[Flagged] = []
        for row in self._database.rows(query.order_by(games.c.updated.desc()).limit(MOST_FLAGGED)):
            if len(found) < MOST_FLAGGED and (stored := store.get(row.id)):
                found += [
                    Flagged(stored, ply, board, _flagged_grade(judged["grade"]))
                    for ply, board, judged in self._current(stored)
                    if judged["grade"]["label"]
                ]
        return found[:MOST_FLAGGED]

    def _current(self, stored: StoredGame) -> Iterator[tuple[int, Board, Json]]:
        query = select(grades).where(self._owned, grades.c.game_id == stored.id)
        rows, record = {it.ply: it for it in self._database.rows(query)}, stored.record
        end = Board.replay(record.game, record.start, record.line.moves[: max(rows, default=0)])
        for ply, (board, move) in enumerate(moves_played(end), 1):
            if ply in rows and rows[ply].key == _key(board, move):
                yield ply, board, rows[ply].grade


def _key(board: Board, move: str) -> str:
    """Names all that a grade depends on."""
    game, coach = board.game, coaching(board.game)
    place = game.name, board.position, board.repeatable_keys(), board.last_move, move
    reviewer = stages(game.name), THRESHOLDS, coach.draw_margin, coach.result_scale
    # A user's own game changes whenever its file is saved.
    saved = game.file and game.file.exists() and game.file.stat().st_mtime_ns
    return digest(json.dumps([place, reviewer, saved]).encode())


def _flagged_grade(stored: Json) -> Grade:
    read: Json = stored | {"reason": MistakeReason.STORED(sentence=stored["reason"])}
    return Grade(**{it.name: read[it.name] for it in fields(Grade) if it.name in read})
