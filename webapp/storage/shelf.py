"""One owner's data. Nothing that is reached through a shelf can belong to anyone else."""

from webapp.storage.database import Database
from webapp.storage.games import GameStore
from webapp.storage.runs import RunStore
from webapp.storage.weight_sets import WeightSetStore

LOCAL_OWNER = "local"
"""The user of this machine, shared by every browser on it and by the command line."""


class Shelf:
    def __init__(self, database: Database, owner: str = LOCAL_OWNER) -> None:
        self.owner = owner
        self.games = GameStore(database, owner)
        self.weight_sets = WeightSetStore(database, owner)
        self.runs = RunStore(database, owner)
