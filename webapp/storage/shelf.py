"""One owner's data. Nothing that is reached through a shelf can belong to anyone else."""

from sqlalchemy import delete, select

from webapp.limits import NO_LIMITS, Limits
from webapp.storage import tables
from webapp.storage.database import Database
from webapp.storage.games import GameStore
from webapp.storage.runs import RunStore
from webapp.storage.shares import ShareStore
from webapp.storage.space import bytes_used
from webapp.storage.weight_sets import WeightSetStore

LOCAL_OWNER = "local"
"""The user of this machine, shared by every browser on it and by the command line."""


class Shelf:
    def __init__(
        self, database: Database, owner: str = LOCAL_OWNER, limits: Limits = NO_LIMITS
    ) -> None:
        self._database, self.owner = database, owner
        self.games = GameStore(database, owner, limits)
        self.weight_sets = WeightSetStore(database, owner, limits)
        self.runs = RunStore(database, owner, limits)
        self.shares = ShareStore(database, owner)

    def bytes_used(self) -> int:
        with self._database.reading() as connection:
            return bytes_used(connection, self.owner)

    def erase(self) -> None:
        own_runs = select(tables.runs.c.id).where(tables.runs.c.owner == self.owner)
        entries = tables.run_entries
        with self._database.writing() as connection:
            connection.execute(delete(entries).where(entries.c.run.in_(own_runs)))
            for table in (tables.games, tables.weight_sets, tables.runs, tables.shares):
                connection.execute(delete(table).where(table.c.owner == self.owner))
