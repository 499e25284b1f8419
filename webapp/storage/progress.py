"""What a visitor has done: attempts at puzzles, and results against the levels."""

from collections.abc import Callable

from sqlalchemy import insert, select

from search.records.record import UNFINISHED
from webapp.frames import Json
from webapp.storage.database import Store
from webapp.storage.space import check_space, size_of
from webapp.storage.tables import games, puzzle_attempts


class ProgressStore(Store):
    table = puzzle_attempts

    def attempts(self, game: str) -> dict[str, Json]:
        """The latest attempt at each puzzle, by the puzzle's id."""
        query = select(puzzle_attempts).where(self._owned, puzzle_attempts.c.game == game)
        return {it.puzzle: it.attempt for it in self._database.rows(query)}

    def change(self, game: str, puzzle: str, changed: Callable[[Json | None], Json]) -> Json:
        """Replace an attempt in one transaction, so that two tabs cannot undo each other."""
        this = self._owned & (puzzle_attempts.c.game == game) & (puzzle_attempts.c.puzzle == puzzle)
        with self._database.writing() as connection:
            attempt = changed(connection.scalar(select(puzzle_attempts.c.attempt).where(this)))
            row: Json = {"owner": self._owner, "game": game, "puzzle": puzzle, "attempt": attempt}
            row["size"] = size_of(row)
            connection.execute(insert(puzzle_attempts).prefix_with("OR REPLACE"), row)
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
