"""One owner's data. Nothing that is reached through a shelf can belong to anyone else."""

from webapp.limits import NO_LIMITS, Limits
from webapp.storage.database import Database
from webapp.storage.games import GameStore
from webapp.storage.progress import ProgressStore
from webapp.storage.reviews import ReviewStore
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
        self.reviews = ReviewStore(database, owner, limits)
        self.weight_sets = WeightSetStore(database, owner, limits)
        self.runs = RunStore(database, owner, limits)
        self.progress = ProgressStore(database, owner, limits)
        self.shares = ShareStore(database, owner, limits)

    def bytes_used(self) -> int:
        with self._database.reading() as connection:
            return bytes_used(connection, self.owner)
