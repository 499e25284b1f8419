"""The long-lived parts that every page and socket handler shares."""

import threading
from typing import cast

from flask import current_app
from gevent.event import Event

from search import Board, Engine, Info
from search.warmup import warm_up
from webapp.config import Config
from webapp.scheduler import Priority, Scheduler
from webapp.storage.database import Database
from webapp.storage.games import GameStore
from webapp.storage.weight_sets import WeightSetStore
from webapp.threads import back_on_loop


class Services:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.database = Database(config.data)
        self.games = GameStore(self.database)
        self.weight_sets = WeightSetStore(self.database)
        self.scheduler = Scheduler(config.cores)
        self.engine_ready = Event()

    def choose(self, engine: Engine, board: Board) -> Info:
        """Search for someone who is waiting, once the engine is ready and a core is free."""
        self.engine_ready.wait()
        return self.scheduler.submit(engine, board, Priority.MOVE).result()

    def prepare_engine(self) -> None:
        """Compile or load the kernels while pages are already being served."""
        announce = back_on_loop(self.engine_ready.set)

        def prepare() -> None:
            warm_up()
            announce()

        threading.Thread(target=prepare, name="warm-up", daemon=True).start()


def services() -> Services:
    return cast(Services, current_app.extensions["plyglass"])
