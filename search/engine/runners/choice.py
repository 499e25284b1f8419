"""Finds the runner of a built-in search."""

from search.algorithms.registry import DepthFirst, Instant
from search.engine.info import Info
from search.engine.runners.base import BEST_PLAY, Runner, Task
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.monte_carlo import MonteCarloRunner


class _InstantRunner(Runner):
    """For an algorithm that picks its move without a search."""

    def __init__(self, task: Task, traits: Instant) -> None:
        super().__init__(task)
        self._line = task.board.line([traits.pick(task.board.inner, task.seed)])

    def run(self) -> None:
        pass

    def findings(self) -> Info:
        return Info(move=self._line[0], pv=self._line)


def runner_for(task: Task) -> Runner:
    settings, game = task.settings, task.board.game
    if isinstance(settings.traits, Instant):
        return _InstantRunner(task, settings.traits)
    if not isinstance(settings.traits, DepthFirst):
        return MonteCarloRunner(task)
    if settings.traits.asks_game and (best := BEST_PLAY.of(game)):
        return best(task)
    return DeepeningRunner(task)
