"""The long-lived parts that every page and socket handler shares."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import cast

from flask import current_app
from gevent.lock import BoundedSemaphore

from search import Board, Engine, Info
from webapp.arena.driver import Driver
from webapp.config import Config
from webapp.errors import LimitError
from webapp.indexer import Indexer
from webapp.runtime.debts import MessageMeter
from webapp.runtime.figures import Figures
from webapp.runtime.group_commit import GroupCommit
from webapp.runtime.kernels import Kernels
from webapp.runtime.request_context import Asker, Semaphores, check_wanted, holding, queuing_for
from webapp.runtime.scheduler import Priority, Scheduler
from webapp.runtime.search_workers import SearchWorkers
from webapp.runtime.slow_lane import SlowLane
from webapp.runtime.timekeeper import Timekeeper
from webapp.storage.access import Access
from webapp.storage.database import Database
from webapp.storage.deadlines import DeadlineStore
from webapp.storage.shelf import Shelf
from webapp.table_build import TableBuild
from webapp.user_files import UserFiles

THREADS_FOR_A_VISITOR = 2
"""Of the ten in gevent's pool."""
IMPORTS_AT_ONCE = 6
"""Each holds its whole file in memory."""
CHILDREN_PER_CORE = 2
"""For the moves of users' code. Even a search that is paused keeps its process."""
CHILDREN_FOR_ANALYSIS = 2


class Services:
    def __init__(
        self, config: Config, code: UserFiles, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self.config, self.code = config, code
        self.database = Database(config.data)
        self.group_commit = GroupCommit(self.database)
        self.access = Access(self.database)
        self.driver = Driver(config, self.database, lambda: self.scheduler.is_busy())
        self.scheduler: Scheduler = Scheduler(
            config.cores,
            config.limits,
            self.driver.has_local_workers,
            lambda: self.search_workers.calls,
        )
        self.search_workers: SearchWorkers = SearchWorkers(config.cores, self.scheduler.debts)
        self.timekeeper = Timekeeper(DeadlineStore(self.database), monotonic)
        self.slow_lane = SlowLane(self.scheduler.debts)
        self.indexer = Indexer(self.database, self.slow_lane)
        self.messages = MessageMeter(config.limits.messages)
        self.figures = Figures(monotonic)
        self.kernels = Kernels()
        self.table_build = TableBuild()
        self._threads = Semaphores(THREADS_FOR_A_VISITOR)
        self._visitors_imports, self._all_imports = Semaphores(1), BoundedSemaphore(IMPORTS_AT_ONCE)
        self._children = {
            Priority.MOVE: self._slots(CHILDREN_PER_CORE * config.cores),
            Priority.ANALYSIS: self._slots(CHILDREN_FOR_ANALYSIS),
        }

    def _slots(self, count: int) -> tuple[Semaphores, BoundedSemaphore]:
        """Each visitor's, and everyone's. On a shared server, nobody may hold more than half."""
        return Semaphores(count // 2 if self.config.is_shared else count), BoundedSemaphore(count)

    def asker(self, name: str, has_gone: Callable[[], bool]) -> Asker:
        return Asker(has_gone, self._threads.of(name))

    def shelf(self, owner: str) -> Shelf:
        return Shelf(self.database, owner, self.config.limits)

    @contextmanager
    def import_slot(self, owner: str) -> Iterator[None]:
        """Room for an import. A visitor's other files wait without taking any."""
        with holding(self._visitors_imports.of(owner)), holding(self._all_imports):
            yield

    @contextmanager
    def child_slot(
        self, engine: Engine, board: Board, priority: Priority, owner: str, wait: Callable[[], None]
    ) -> Iterator[None]:
        """Room for a child process, if the search needs one. `wait` may raise to give up."""
        visitors, everyone = self._children[priority]
        with ExitStack() as held:
            if not engine.kind(board.game.name).is_compilable:
                held.enter_context(queuing_for(visitors.of(owner), wait))
                held.enter_context(queuing_for(everyone, wait))
            yield

    def choose(self, engine: Engine, board: Board, owner: str) -> Info:
        """Search once the engine is ready and a core is free, for as long as the asker waits."""
        self.kernels.wait(engine, board)
        check_wanted()
        with self.child_slot(engine, board, Priority.MOVE, owner, check_wanted):
            self.scheduler.admit(owner)
            job = self.scheduler.run(engine, board, Priority.MOVE, owner)
        if job.cut_short:
            raise LimitError(job.cut_short)
        return job.result()


def services() -> Services:
    return cast(Services, current_app.extensions["plyglass"])
