"""One search, streamed to whoever is watching it."""

import secrets
import time
from collections.abc import Callable
from typing import Literal

import gevent
from gevent.event import Event

from search import Board, Engine, Info
from webapp.frames import Json
from webapp.logs import report
from webapp.scheduler import Job, Priority
from webapp.services import Services

SECONDS_BETWEEN_EVENTS = 0.1
MOST_EVENTS_A_SECOND = 50
"""For all searches together, so that reporting on them never crowds out the moves."""
FORCED_MOVE_SECONDS = 0.25

Stage = Literal["compiling", "waiting", "searching", "done", "failed"]


class Thinking:
    """Each event holds every completed depth, so a slow client can skip any but the last."""

    def __init__(
        self,
        services: Services,
        owner: str,
        engine: Engine,
        board: Board,
        purpose: Literal["move", "analysis"],
        send: Callable[[Json], None],
    ) -> None:
        self.id = secrets.token_hex(4)
        self.is_cancelled = False
        self._services, self._engine, self._board = services, engine, board
        self._owner, self._purpose, self._send = owner, purpose, send
        self._job: Job | None = None
        self._failure: str | None = None
        self._hurried = Event()

    def run(self, at_least: float = 0.0) -> Info | None:
        """Search, taking `at_least` seconds unless hurried. Gives None if cancelled or failed."""
        try:
            return self._search(at_least)
        except Exception as error:
            self._job, self._failure = None, report(error, self._owner, "a search")
            self._report("failed")
            return None

    def _search(self, at_least: float) -> Info | None:
        kernels = self._services.kernels
        if not kernels.is_compiled(self._engine, self._board):
            self._report("compiling")
            kernels.wait(self._engine, self._board)
        if self.is_cancelled:
            return None
        began = time.monotonic()
        is_move = self._purpose == "move"
        is_forced = is_move and len(self._board.legal_moves()) == 1
        priority = Priority.MOVE if is_move else Priority.ANALYSIS
        scheduler = self._services.scheduler
        job = self._job = scheduler.submit(self._engine, self._board, priority, self._owner)
        try:
            while not job.finished.wait(
                max(SECONDS_BETWEEN_EVENTS, len(scheduler.jobs) / MOST_EVENTS_A_SECOND)
            ):
                self._report("searching" if job.search else "waiting")
                has_thought_enough = is_forced and time.monotonic() - began > FORCED_MOVE_SECONDS
                if self._hurried.is_set() or has_thought_enough:
                    self.hurry()
        finally:
            scheduler.stop(job)
        self._report("done")
        gevent.wait([self._hurried], max(0.0, began + at_least - time.monotonic()))
        return None if self.is_cancelled else job.result()

    def hurry(self) -> None:
        """End the search now, with the best move so far."""
        self._hurried.set()
        if self._job:
            self._services.scheduler.stop(self._job)

    def cancel(self) -> None:
        """End the search now, and send no more of it."""
        self.is_cancelled = True
        self.hurry()

    def _report(self, stage: Stage) -> None:
        if self.is_cancelled:
            return
        search = self._job and self._job.search
        depths = search.depths() if search else []
        event = {
            "id": self.id,
            "purpose": self._purpose,
            "stage": stage,
            "algorithm": self._engine.settings.algorithm,
            "ply": len(self._board.moves),
            "position": self._board.position,
            "turn": self._board.turn,
            "notice": self._notice(stage),
            "info": search.snapshot().to_dict() if search else None,
            "depths": [vars(info) | {"candidates": []} for info in depths],
        }
        self._send(event)

    def _notice(self, stage: str) -> str | None:
        scheduler = self._services.scheduler
        if stage == "searching" and len(scheduler.jobs) > scheduler.cores:
            return "The server is busy, so this search takes turns with others."
        return self._job.cut_short if self._job else self._failure
