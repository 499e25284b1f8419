"""Shares the cores among searches.

Every search gets turns, so none can starve another. The searches that have had the least time
run, and the rest are paused. Time counts for less against a move that someone is waiting for.
"""

import time
from enum import IntEnum

import gevent
from gevent.event import Event

from search import Board, Engine, Info, Search
from webapp.threads import back_on_loop

TURN_SECONDS = 0.05


class Priority(IntEnum):
    """The value is a search's share of the cores, relative to the others."""

    MOVE = 20
    ANALYSIS = 1


class Job:
    """One search, from before it has a core until it ends. Use it on the loop only."""

    def __init__(
        self, engine: Engine, board: Board, priority: Priority, owner: str, used: float
    ) -> None:
        self.engine, self.board, self.priority = engine, board, priority
        self.owner, self.used = owner, used
        self.search: Search | None = None
        self.is_running = False
        self.finished = Event()

    def result(self) -> Info:
        self.finished.wait()
        assert self.search is not None
        return self.search.result()


class Scheduler:
    def __init__(self, cores: int) -> None:
        self.cores = cores
        self.jobs: list[Job] = []
        self._accounted_at = time.monotonic()
        self._is_ticking = False

    def submit(self, engine: Engine, board: Board, priority: Priority, owner: str = "") -> Job:
        """Queue a search of an unfinished game. The kernels must be compiled already."""
        engine.task(board)  # Any fault in the input shows now, not when its turn comes.
        self._account()
        job = Job(engine, board, priority, owner, min((it.used for it in self.jobs), default=0.0))
        self.jobs.append(job)
        self._assign()
        if not self._is_ticking:
            self._is_ticking = True
            gevent.spawn(self._tick)
        return job

    def stop(self, job: Job) -> None:
        """End a job at once, with the best answer that it has."""
        self._search_of(job).stop()

    def _tick(self) -> None:
        try:
            while self.jobs:
                gevent.sleep(TURN_SECONDS)
                self._assign()
        finally:
            self._is_ticking = False

    def _account(self) -> None:
        now = time.monotonic()
        for job in self.jobs:
            job.used += (
                job.is_running
                * job.engine.settings.threads
                * (now - self._accounted_at)
                / job.priority
            )
        self._accounted_at = now

    def _assign(self) -> None:
        self._account()
        # Counting the coming turn too puts a new move ahead of any analysis.
        queue = sorted(self.jobs, key=lambda job: job.used + TURN_SECONDS / job.priority)
        free = self.cores
        for job in queue:
            job.is_running = free > 0
            free -= job.engine.settings.threads
            if job.is_running:
                self._search_of(job).resume()
            elif job.search:
                job.search.pause()

    def _search_of(self, job: Job) -> Search:
        if job.search is None:
            job.search = job.engine.start(job.board)
            job.search.when_done(back_on_loop(lambda: self._retire(job)))
        return job.search

    def _retire(self, job: Job) -> None:
        self.jobs.remove(job)
        job.finished.set()
        self._assign()
