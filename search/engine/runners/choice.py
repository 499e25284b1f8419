"""Finds the runner of a built-in search."""

from search.algorithms.registry import DepthFirst, Instant
from search.engine.runners.base import BEST_PLAY, Runner, Task
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.instant import InstantRunner
from search.engine.runners.monte_carlo import MonteCarloRunner


def runner_for(task: Task) -> Runner:
    settings, game = task.settings, task.board.game
    if isinstance(settings.traits, Instant):
        return InstantRunner(task, settings.traits)
    if not isinstance(settings.traits, DepthFirst):
        return MonteCarloRunner(task)
    if settings.traits.asks_game and (best := BEST_PLAY.of(game)):
        return best(task)
    return DeepeningRunner(task)
