"""An engine's thinking about its move: the search, the reason, and the wait before it is made."""

import math
import time
from collections.abc import Callable

from search import Board
from search.engine.settings import TOP_LEVEL
from search.process.child import StartError
from search.process.errors import EndedError
from webapp.frames import Json
from webapp.play.answer import Answer
from webapp.play.level_answers import MOST_SECONDS, LevelAnswers, suits_a_worker
from webapp.play.thinking import Thinking
from webapp.runtime.scheduler import Priority
from webapp.runtime.threads import off_loop

FORCED_MOVE_SECONDS = 0.25
SHOW_SECONDS = 1.3
"""From the start of a small search to its move, for a tab that shows it step by step."""
MOST_SECONDS_A_DEPTH = 0.8
LATEST_SHOW_SECONDS = 2
"""A player who has waited this long gets the move at once."""

Foresee = Callable[[Board, Json | None], object]
"""It gets the next board before the move is made, with the verdict on it if there is one."""


class MoveThinking(Thinking):
    priority = Priority.MOVE
    answer: Answer | None = None
    """From the moment that the watchers are told of it."""
    _due = math.inf

    def choose(
        self,
        levels: LevelAnswers,
        at_least: float,
        is_watched: Callable[[], bool],
        foresee: Foresee,
    ) -> bool:
        """Take `at_least` seconds unless hurried. Gives whether there is a move to make."""
        self._levels, self._at_least = levels, at_least
        self._is_watched, self._foresee = is_watched, foresee
        return self.run()

    def to_store(self) -> Json:
        assert self.answer, "only a finished search is stored"
        return {"thought": self._event("done", self.answer.kept)} | self.answer.recipe

    def charge(self) -> float:
        if self.answer and not self._job:
            return min(self.answer.seconds, self._share)
        return super().charge()

    def lateness(self) -> float:
        """How much sooner its move would have been made on an idle server."""
        return time.monotonic() - self._due

    def _shows_growth(self) -> bool:
        return self._is_watched() and super()._shows_growth()

    def _think(self) -> None:
        board, began = self._board, time.monotonic()
        answer = self._ask_a_worker(began) or self._search_here()
        if self.is_cancelled or not answer:
            return
        self.answer, self._stage = answer, "done"
        self._facts |= {"move": answer.move, "reason": answer.reason}
        show = self._show_seconds(answer, time.monotonic() - began)
        self._send(self._event("done", answer.shown) | ({"show_seconds": show} if show else {}))
        self._due = began + max(self._at_least, self.charge() + show)
        self._hurried.wait(max(0.0, show, began + self._at_least - time.monotonic()))
        if not board.game.is_builtin:
            board.play(answer.move)  # Its file may have broken meanwhile, and `run` waits for that.

    def _ask_a_worker(self, began: float) -> Answer | None:
        """A worker cannot be stopped, so an engine that is short of time keeps to the scheduler."""
        engine, board, services = self._engine, self._board, self._services
        is_suited = self._share >= MOST_SECONDS and suits_a_worker(engine, board.game.name)
        if not (is_suited and self._levels.are_on_offer()):
            return None
        nodes = services.scheduler.spare_nodes()
        try:
            answer = self._levels.find(engine, board, nodes, self._owner, self._queue)
        except (EndedError, StartError):
            return None
        if answer:
            self._foresee(board.play(answer.move), answer.verdict)
        if answer and self._is_watched() and engine.settings.level == TOP_LEVEL:
            services.figures.shed.add("replays")  # A worker reports only when it is done.
        if answer and answer.verdict:
            services.figures.count_verdict(time.monotonic() - began, nodes)
        return answer

    def _search_here(self) -> Answer | None:
        board, kind = self._board, self._kind
        assert kind
        # A child process may take longer than that just to start.
        is_brief = len(board.legal_moves()) == 1 and kind.is_compilable
        info = self._follow(FORCED_MOVE_SECONDS if is_brief else math.inf)
        if self.is_cancelled:
            return None
        self._foresee(board.play(info.move), None)
        return off_loop(Answer.of, self._view, kind, self._wants_show(), self._shows_growth())

    def _wants_show(self) -> bool:
        is_small = self.charge() < SHOW_SECONDS / 2
        return is_small and self._is_watched() and not self._hurried.is_set()

    def _show_seconds(self, answer: Answer, taken: float) -> float:
        """How long the move waits for the tabs that go through its search, if it was a small one.

        They do all the work of that, from one event.
        """
        if not (answer.steps and self._wants_show()):
            return 0
        if taken >= LATEST_SHOW_SECONDS:
            self._services.figures.shed.add("replays")
            return 0
        # Time in a queue is not made up. That would bring the player's next move sooner, to a
        # server that is full, and so only turn the time of the steps into a longer queue.
        return round(min(SHOW_SECONDS - self.charge(), MOST_SECONDS_A_DEPTH * answer.steps), 3)
