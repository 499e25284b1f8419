"""What a visitor has done: attempts at puzzles, and results against the levels."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import delete, insert, select

from search.records.record import UNFINISHED
from webapp.limits import Limits
from webapp.storage.database import Database
from webapp.storage.space import check_space, size_of
from webapp.storage.tables import games, puzzle_attempts

Document = dict[str, Any]


class ProgressStore:
    def __init__(self, database: Database, owner: str, limits: Limits) -> None:
        self._database, self._owner, self._limits = database, owner, limits
        self._owned = puzzle_attempts.c.owner == owner

    def attempts(self, game: str) -> dict[str, Document]:
        """The latest attempt at each puzzle, by the puzzle's id."""
        query = select(puzzle_attempts).where(self._owned, puzzle_attempts.c.game == game)
        return {it.puzzle: it.attempt for it in self._database.rows(query)}

    def change(
        self, game: str, puzzle: str, changed: Callable[[Document | None], Document]
    ) -> Document:
        """Replace an attempt in one transaction, so that two tabs cannot undo each other."""
        this = self._owned & (puzzle_attempts.c.game == game) & (puzzle_attempts.c.puzzle == puzzle)
        with self._database.writing() as connection:
            attempt = changed(connection.scalar(select(puzzle_attempts.c.attempt).where(this)))
            row = {"owner": self._owner, "game": game, "puzzle": puzzle, "attempt": attempt}
            connection.execute(delete(puzzle_attempts).where(this))
            connection.execute(insert(puzzle_attempts), row | {"size": size_of(row)})
            check_space(connection, self._owner, self._limits)
        return attempt

    def results(self, game: str) -> list[tuple[int, int, str, str]]:
        """The level, owner's seat, start and result of each game against one level alone."""
        level, seat = (games.c.play[it].as_integer() for it in ("level", "seat"))
        query = select(level, seat, games.c.start, games.c.result).where(
            games.c.owner == self._owner,
            games.c.deleted.is_(None),
            games.c.game == game,
            games.c.result != UNFINISHED,
            level.is_not(None),
        )
        return [tuple(it) for it in self._database.rows(query)]
