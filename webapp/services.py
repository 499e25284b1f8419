"""The long-lived parts that every page and socket handler shares."""

import threading
from collections import defaultdict
from typing import cast

import gevent
from flask import current_app
from gevent.event import Event
from gevent.lock import BoundedSemaphore

from search import Board, Engine, Info
from search.engine import compile_kernels
from search.warmup import ORDER, warm_up, warm_up_the_rest
from webapp.arena.driver import Driver
from webapp.config import Config
from webapp.errors import LimitError
from webapp.limits import MessageMeter
from webapp.scheduler import Priority, Scheduler
from webapp.storage.access import Access
from webapp.storage.database import Database
from webapp.storage.shelf import Shelf
from webapp.threads import SlowLane, back_on_loop, from_thread, off_loop

IMPORTS_AT_ONCE = 6
"""Each holds its whole file in memory."""


class Services:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.database = Database(config.data)
        self.access = Access(self.database)
        self.driver = Driver(config, self.database)
        self.scheduler = Scheduler(config.cores, config.limits, self.driver.has_local_workers)
        self.slow_lane = SlowLane()
        self.importing = BoundedSemaphore(IMPORTS_AT_ONCE)
        self.messages = MessageMeter(config.limits.messages)
        self.engine_ready = Event()
        self._compiled: defaultdict[tuple[str, str], Event] = defaultdict(Event)

    def shelf(self, owner: str) -> Shelf:
        return Shelf(self.database, owner, self.config.limits)

    def compiled(self, engine: Engine, board: Board) -> Event:
        """Is set once this search can start without compiling anything."""
        key = board.game.name, engine.settings.algorithm
        if key[1] not in ORDER and key not in self._compiled:
            gevent.spawn(off_loop, compile_kernels, *key).link(lambda _: self._compiled[key].set())
        return self._compiled[key]

    def choose(self, engine: Engine, board: Board, owner: str) -> Info:
        """Search for someone who is waiting, once the engine is ready and a core is free."""
        self.compiled(engine, board).wait()
        self.scheduler.admit(owner)
        job = self.scheduler.submit(engine, board, Priority.MOVE, owner)
        info = job.result()
        if job.cut_short:
            raise LimitError(job.cut_short)
        return info

    def prepare_engine(self) -> None:
        """Compile or load the kernels while pages are already being served."""
        announce = from_thread(lambda game, algorithm: self._compiled[game, algorithm].set())
        announce_all = back_on_loop(self.engine_ready.set)

        def prepare() -> None:
            warm_up(announce)
            if self.config.is_shared:
                warm_up_the_rest()
            announce_all()
            self.driver.resume_all()

        threading.Thread(target=prepare, name="warm-up", daemon=True).start()


def services() -> Services:
    return cast(Services, current_app.extensions["plyglass"])
