"""The thinking about one position, streamed to whoever is watching it."""

import math
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Literal

import gevent
from gevent.event import Event

from search import Board, Engine, Info, InputError
from search.coach.reasons import player_reason
from search.coach.sentences import words
from search.engine.player import PlayerKind, Role
from webapp.errors import AbandonedError
from webapp.frames import Json
from webapp.logs import report
from webapp.play.held_back import (
    FEWEST_ROOMY_NODES,
    FULL_SECONDS,
    full_engine,
    how_held_back,
    what_it_played,
)
from webapp.play.setup import describe
from webapp.play.stored_search import how_to_repeat
from webapp.play.views import SearchView
from webapp.runtime.scheduler import Job, Priority
from webapp.runtime.threads import off_loop
from webapp.services import Services
from webapp.user_files import MayBeMended

SECONDS_BETWEEN_EVENTS = 0.1
MOST_EVENTS_A_SECOND = 25
"""For all searches together, so that reporting on them never crowds out the moves."""
FORCED_MOVE_SECONDS = 0.25
SECONDS_BETWEEN_LOOKS = 0.4
"""At a file that has failed, to see whether it has been saved."""
MOST_PRINTS_SHOWN = 2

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
    ) -> None:
        self.id = secrets.token_hex(4)
        self.is_cancelled = False
        self._services, self._engine, self._board = services, engine, board
        self._owner, self._send = owner, send
        self._kind: PlayerKind | None = None
        self._clear_views()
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
            **dict.fromkeys(["full", "held_back", "move", "reason", "verdict"]),
        }

    def run(self) -> Info | None:
        """Gives None if it was cancelled or failed. Users' code is tried until it is mended."""
        has_code = not self._engine.kind(self._board.game.name).is_compilable
        while not self.is_cancelled:
            may_be_mended = self._services.code.saves_from_now() if has_code else None
            try:
                info = self._attempt()
                return None if self.is_cancelled else info
            except Exception as error:
                self._notice = report(error, self._owner, "a search")
                self._clear_views()
                self._facts["awaits_mending"] = has_code and isinstance(error, InputError)
                self._report("failed")
                if not (may_be_mended and self._facts["awaits_mending"]):
                    break
                self._wait_for_mending(error, may_be_mended)
        return None

    def _attempt(self) -> Info | None:
        kernels, board, self._notice = self._services.kernels, self._board, None
        self._engine, self._kind = self._services.code.as_saved(self._engine, board.game.name)
        if (file := self._kind.settings.code) and self._role is not Role.WEIGHTS:
            # What is said of a level is true only of the built-in search and weights.
            self._facts |= {"level": None, "held_back": None}
            if self._role.has_user_search:
                self._facts["player"] = Path(file).name
        self._clear_views()
        if not kernels.is_compiled(self._engine, board):
            self._report("compiling")
            kernels.wait(self._engine, board)
        return None if self.is_cancelled else self._think()

    @property
    def _role(self) -> Role:
        """A user's game has no weights, and is judged by its own file."""
        role = self._kind.role if self._kind else Role.WEIGHTS
        return Role.EVALUATE if role is Role.WEIGHTS and not self._board.game.is_builtin else role

    def _clear_views(self) -> None:
        self._views = {"own": SearchView(self._engine, self._board, role=self._role)}

    def _wait_for_mending(self, error: Exception, may_be_mended: MayBeMended) -> None:
        """Until a file is saved, or the player asks for a move all the same."""
        self._hurried.clear()
        while not (self.is_cancelled or self._hurried.wait(SECONDS_BETWEEN_LOOKS)):
            if may_be_mended(error, self._engine.settings.code):
                break
        self._hurried.clear()

    def hurry(self) -> None:
        """End the search now, with the best move so far."""
        self._hurried.set()
        if self._job:
            self._services.scheduler.stop(self._job)

    def cancel(self) -> None:
        """End the search now, and send no more of it."""
        self.is_cancelled = True
        self.hurry()

    def _think(self) -> Info:
        info = self._follow(self._engine, self._views["own"])
        self._report("done")
        return info

    def _follow(self, engine: Engine, view: SearchView, most_seconds: float = math.inf) -> Info:
        services, board = self._services, self._board
        with services.child_slot(engine, board, self.priority, self._owner, self._queue):
            return self._watch(engine, view, most_seconds)

    def _queue(self) -> None:
        if self.is_cancelled:
            raise AbandonedError
        if self._stage != "waiting":
            self._report("waiting")

    def _watch(self, engine: Engine, view: SearchView, most_seconds: float) -> Info:
        scheduler, began = self._services.scheduler, time.monotonic()
        job = self._job = scheduler.submit(engine, self._board, self.priority, self._owner)
        reported_at = 0.0
        try:
            while not job.finished.wait(
                max(SECONDS_BETWEEN_EVENTS, len(scheduler.jobs) / MOST_EVENTS_A_SECOND)
            ):
                view.search = job.search
                # On a busy server, news of a search that is only queuing would slow the queue.
                if job.core_seconds > reported_at or self._stage in (None, "compiling", "failed"):
                    self._report("searching" if self._views["own"].search else "waiting")
                    reported_at = job.core_seconds
                if self._hurried.is_set() or time.monotonic() - began > most_seconds:
                    scheduler.stop(job)
        finally:
            scheduler.stop(job)
        info = job.result()
        assert job.search
        printed = "; ".join(map(str, job.search.printed[:MOST_PRINTS_SHOWN])) or None
        view.search, self._notice = job.search, self._notice or job.cut_short or printed
        return info

    def _event(self, stage: Stage, read: Callable[[SearchView], Json] = SearchView.to_json) -> Json:
        views = {name: read(view) for name, view in self._views.items()}
        return self._facts | views | {"stage": stage, "notice": self._notice}

    def _report(self, stage: Stage) -> None:
        if self.is_cancelled:
            return
        self._stage, scheduler = stage, self._services.scheduler
        is_roomy = scheduler.spare_nodes() >= FEWEST_ROOMY_NODES
        event = self._event(stage, SearchView.with_growth if is_roomy else SearchView.to_json)
        if stage == "searching" and "full" not in self._views and scheduler.is_crowded():
            event["notice"] = "The server is busy, so this search takes turns with others."
        self._send(event)


class MoveThinking(Thinking):
    """The search for a move, then its reason and, beside a level, the full search."""

    priority = Priority.MOVE
    move: str | None = None
    """From the moment that the watchers are told of it."""

    def choose(self, at_least: float, foresee: Callable[[Board], object]) -> Info | None:
        """Take `at_least` seconds unless hurried. `foresee` gets the next board before that."""
        self._at_least, self._foresee = at_least, foresee
        self._facts["held_back"] = how_held_back(self._engine, self._board.game.name)
        return self.run()

    def to_store(self) -> Json:
        search = self._views["own"].search
        assert search, "only a finished search is stored"
        assert self._kind
        thought = self._event("done", SearchView.to_store)
        return {"thought": thought} | how_to_repeat(search, self._kind.sources)

    def _think(self) -> Info:
        engine, board, began = self._engine, self._board, time.monotonic()
        game, is_forced = board.game.name, len(board.legal_moves()) == 1
        # A child process may take longer than that just to start.
        seconds = FORCED_MOVE_SECONDS if is_forced and engine.kind(game).is_compilable else math.inf
        info = self._follow(engine, self._views["own"], seconds)
        if self.is_cancelled:
            return info
        self._foresee(board.play(info.move))
        full = self._search_in_full(min(seconds, FULL_SECONDS), time.monotonic() - began)
        search = self._views["own"].search
        assert search
        assert self._kind
        why = off_loop(player_reason, self._kind, board, search)
        self.move = info.move
        self._facts |= {"move": info.move, "reason": words(why, board.game)}
        if self._facts["held_back"]:
            self._facts["held_back"] += f" {what_it_played(engine, board, info, full)}"
        self._report("done")
        gevent.wait([self._hurried], max(0.0, began + self._at_least - time.monotonic()))
        if not board.game.is_builtin:
            board.play(info.move)  # Its file may have broken meanwhile, and `run` waits for that.
        return info

    def _search_in_full(self, most_seconds: float, waited: float) -> Info | None:
        """The move never waits for it to be compiled, nor at all if hurried or running late."""
        scheduler, board = self._services.scheduler, self._board
        engine = full_engine(self._engine, board.game.name, scheduler.spare_nodes())
        if not (engine and self._facts["level"]):
            return None
        is_late = self._hurried.is_set() or scheduler.is_behind(waited)
        if is_late or not self._services.kernels.is_compiled(engine, board):
            return None
        view = self._views["full"] = SearchView(engine, board, is_judge=True)
        return self._follow(engine, view, most_seconds)
