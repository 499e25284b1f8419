"""Indexes the positions of a server's games in the background, as slow work."""

from functools import partial

import gevent

from search import InputError
from search.core.catalog import all_games
from webapp.errors import StorageError
from webapp.logs import report
from webapp.runtime.slow_lane import SlowLane
from webapp.runtime.threads import off_loop, spawn
from webapp.storage.database import Database
from webapp.storage.positions import BATCH, libraries
from webapp.storage.shelf import Shelf

SECONDS_FOR_A_BATCH = 3
"""A page waits this long at most, and only if one batch is all that is missing."""


class Indexer:
    """Use it on the loop only. Each batch is stored, so a server that is stopped goes on later."""

    def __init__(self, database: Database, lane: SlowLane) -> None:
        self._database, self._lane = database, lane
        self._tasks: dict[tuple[str, str], gevent.Greenlet[..., None]] = {}

    def index_all(self) -> None:
        """One library after another."""
        for owner, game in off_loop(libraries, self._database):
            if game in all_games():
                self._task(owner, game).join()

    def catch_up(self, owner: str, game: str) -> int:
        """See that a library is being indexed. Gives how many of its games are still missing."""
        waiting = Shelf(self._database, owner).games.positions.waiting
        if not (missing := off_loop(waiting, game)):
            return 0
        task = self._task(owner, game)
        if missing > BATCH:
            return missing
        task.join(SECONDS_FOR_A_BATCH)
        return off_loop(waiting, game)

    def _task(self, owner: str, game: str) -> "gevent.Greenlet[..., None]":
        if (owner, game) not in self._tasks:
            self._tasks[owner, game] = spawn(self._index, owner, game)
        return self._tasks[owner, game]

    def _index(self, owner: str, game: str) -> None:
        step = partial(Shelf(self._database, owner).games.positions.index_some, game)
        try:
            while self._lane.call(owner, step, "index"):
                pass
        except (InputError, StorageError) as error:
            report(error, owner, "indexing")
        finally:
            del self._tasks[owner, game]
