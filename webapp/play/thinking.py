"""The thinking about one position, streamed to whoever is watching it."""

import math
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Literal

from gevent.event import Event

from search import Board, Engine, Info, InputError
from search.core.lazy import cached_property
from search.engine.player import PlayerKind, Role
from webapp.errors import AbandonedError
from webapp.frames import Json
from webapp.json_text import Fragment
from webapp.logs import report
from webapp.play.setup import describe
from webapp.play.views import SearchView
from webapp.runtime.scheduler import TURN_SECONDS, Job, Priority
from webapp.services import Services
from webapp.user_files import MayBeMended

SECONDS_BETWEEN_EVENTS = 0.1
MOST_EVENTS_A_SECOND, FEWEST_EVENTS_A_SECOND = 25, 10
"""For all searches together, so that reporting on them never crowds out the moves."""
FEWEST_ROOMY_NODES = 250_000
"""A server with fewer to spare does not say how each depth's tree had grown."""
SECONDS_BETWEEN_LOOKS = 0.4
"""At a file that has failed, to see whether it has been saved."""
MOST_PRINTS_SHOWN = 2
SHORT_OF_TIME = "The engine cut its search short to save time."

Stage = Literal["compiling", "waiting", "searching", "done", "failed"]


class Thinking:
    """An analysis. Each event holds every completed depth, so a slow client can skip any."""

    priority: ClassVar[Priority] = Priority.ANALYSIS

    def __init__(
        self,
        services: Services,
        owner: str,
        engine: Engine,
        board: Board,
        send: Callable[[Json], None],
        share: float = math.inf,
    ) -> None:
        """On a clock, the search may run for a `share` of it, in seconds."""
        self.id = secrets.token_hex(4)
        self.is_cancelled = False
        self._services, self._engine, self._board = services, engine, board
        self._owner, self._send, self._share = owner, send, share
        self._kind: PlayerKind | None = None
        self._job: Job | None = None
        self._notice: str | None = None
        self._stage: Stage | None = None
        self._hurried = Event()
        self._facts: Json = {
            "id": self.id,
            "purpose": self.priority.value,
            "ply": len(board.moves),
            "position": board.position,
            "turn": board.turn,
            "player": describe(engine),
            "level": engine.settings.level,
            **dict.fromkeys(["move", "reason", "verdict"]),
        }

    def run(self) -> bool:
        """Whether it was neither cancelled nor failed. Users' code is tried until it is mended."""
        has_code = not self._engine.kind(self._board.game.name).is_compilable
        while not self.is_cancelled:
            may_be_mended = self._services.code.saves_from_now() if has_code else None
            try:
                self._attempt()
                return not self.is_cancelled
            except Exception as error:
                self._notice = report(error, self._owner, "a search")
                self._clear_view()
                self._facts["awaits_mending"] = has_code and isinstance(error, InputError)
                self._report("failed")
                if not (may_be_mended and self._facts["awaits_mending"]):
                    break
                self._wait_for_mending(error, may_be_mended)
        return False

    def _attempt(self) -> None:
        kernels, board, self._notice = self._services.kernels, self._board, None
        self._engine, self._kind = self._services.code.as_saved(self._engine, board.game.name)
        if (file := self._kind.settings.code) and self._role is not Role.WEIGHTS:
            # What is said of a level is true only of the built-in search and weights.
            self._facts["level"] = None
            if self._role.has_user_search:
                self._facts["player"] = Path(file).name
        self._clear_view()
        if not kernels.is_compiled(self._engine, board):
            self._report("compiling")
            kernels.wait(self._engine, board)
        if not self.is_cancelled:
            self._think()

    @property
    def _role(self) -> Role:
        """A user's game has no weights, and is judged by its own file."""
        role = self._kind.role if self._kind else Role.WEIGHTS
        return Role.EVALUATE if role is Role.WEIGHTS and not self._board.game.is_builtin else role

    @cached_property
    def _view(self) -> SearchView:
        return SearchView(self._engine, self._board, self._role)

    def _clear_view(self) -> None:
        vars(self).pop("_view", None)

    def _wait_for_mending(self, error: Exception, may_be_mended: MayBeMended) -> None:
        """Until a file is saved, or the player asks for a move all the same."""
        self._hurried.clear()
        while not (self.is_cancelled or self._hurried.wait(SECONDS_BETWEEN_LOOKS)):
            if may_be_mended(error, self._engine.settings.code):
                break
        self._hurried.clear()

    def charge(self) -> float:
        """The seconds that count on a clock: those in which the search itself had a core.

        What it runs past its share is the server's delay in stopping it.
        """
        if not ((job := self._job) and job.search):
            return 0
        # A child process loads the user's code on a core too, but before the search's own clock.
        searched = job.search.runner.snapshot().seconds if self._has_child else math.inf
        return min(job.core_seconds / job.engine.settings.threads, searched, self._share)

    @property
    def _has_child(self) -> bool:
        return bool(self._kind and not self._kind.is_compilable)

    def hurry(self) -> None:
        """End the search now, with the best move so far."""
        self._hurried.set()
        if self._job:
            self._services.scheduler.stop(self._job)

    def cancel(self) -> None:
        """End the search now, and send no more of it."""
        self.is_cancelled = True
        self.hurry()

    def _think(self) -> None:
        self._follow()
        self._report("done")

    def _follow(self, most_seconds: float = math.inf) -> Info:
        services, board = self._services, self._board
        with services.child_slot(self._engine, board, self.priority, self._owner, self._queue):
            return self._watch(most_seconds)

    def _queue(self) -> None:
        if self.is_cancelled:
            raise AbandonedError
        if self._stage != "waiting":
            self._report("waiting")

    def _watch(self, most_seconds: float) -> Info:
        scheduler, view, began = self._services.scheduler, self._view, time.monotonic()
        job = self._job = scheduler.submit(self._engine, self._board, self.priority, self._owner)
        reported_at = 0.0
        try:
            while not job.finished.wait(self._seconds_to_next_look()):
                view.search = job.search
                # On a busy server, news of a search that is only queuing would slow the queue.
                if job.core_seconds > reported_at or self._stage in (None, "compiling", "failed"):
                    self._report("searching" if view.search else "waiting")
                    reported_at = job.core_seconds
                if self._hurried.is_set() or time.monotonic() - began > most_seconds:
                    scheduler.stop(job)
                if self._engine.settings.seconds is None and self._has_spent_share():
                    self._notice = SHORT_OF_TIME
                    scheduler.stop(job)
        finally:
            scheduler.stop(job)
        info = job.result()
        assert job.search
        printed = "; ".join(map(str, job.search.printed[:MOST_PRINTS_SHOWN])) or None
        view.search, self._notice = job.search, self._notice or job.cut_short or printed
        return info

    def _seconds_to_next_look(self) -> float:
        scheduler = self._services.scheduler
        most = FEWEST_EVENTS_A_SECOND if scheduler.is_busy() else MOST_EVENTS_A_SECOND
        crowd = len(scheduler.jobs) / most
        return max(min(SECONDS_BETWEEN_EVENTS, self._share), TURN_SECONDS, crowd)

    def _has_spent_share(self) -> bool:
        return math.isfinite(self._share) and self.charge() >= self._share

    def _event(self, stage: Stage, view: Json | Fragment) -> Json:
        return self._facts | {"own": view, "stage": stage, "notice": self._notice}

    def _shows_growth(self) -> bool:
        return self._services.scheduler.spare_nodes() >= FEWEST_ROOMY_NODES

    def _report(self, stage: Stage) -> None:
        if self.is_cancelled:
            return
        self._stage, view = stage, self._view
        event = self._event(stage, view.with_growth() if self._shows_growth() else view.to_json())
        if stage == "searching" and self._services.scheduler.is_crowded():
            event["notice"] = "The server is busy, so this search takes turns with others."
        self._send(event)
