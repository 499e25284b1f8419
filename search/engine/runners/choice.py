"""Finds the runner that does a task in this process."""

from dataclasses import replace

from search.algorithms.registry import DepthFirst, Instant
from search.engine.roles import for_own_evaluation, role_of
from search.engine.runners.base import Runner, Task
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.depth_first import depth_first_traits
from search.engine.runners.homework import deepening_player
from search.engine.runners.instant import InstantRunner
from search.engine.runners.monte_carlo import MonteCarloRunner
from search.engine.runners.own_evaluation import OwnEvaluationRunner, weighted
from search.engine.runners.player import PlayerRunner
from search.engine.settings import DEFAULT_SECONDS
from search.own.loading import OwnCode, load_code

HOMEWORK_SECONDS = 10.0
"""How long a student's search may take to reach its `depth`, if no time is given."""


def runner_for(task: Task) -> Runner:
    settings, game = task.settings, task.board.game
    if isinstance(settings.traits, Instant):
        return InstantRunner(task, settings.traits)
    if not isinstance(settings.traits, DepthFirst):
        return MonteCarloRunner(task)
    if settings.has_code or task.weights.uses_code or game.is_own:
        code = load_code(settings.code) if settings.code else None
        runner = _own_runner(task, code)
        runner.version = code.version if code else ""
        return runner
    if game.best_play and settings.traits.asks_game:
        return game.best_play(task)  # type: ignore[no-any-return]
    return DeepeningRunner(task)


def _own_runner(task: Task, code: OwnCode | None) -> Runner:
    settings, evaluate = task.settings, task.settings.evaluate or task.board.game.evaluate
    role = role_of(settings, task.weights, code.contents if code else None)
    if role == "choose":
        choose = settings.choose or (code.choose if code else None)
        assert choose
        return PlayerRunner(task, choose, settings.seconds or DEFAULT_SECONDS)
    if code and role == "homework":
        search = code.alphabeta or code.minimax
        choose = deepening_player(search, evaluate or weighted(task.weights), settings.depth)
        return PlayerRunner(task, choose, settings.seconds or HOMEWORK_SECONDS)
    if code and role == "evaluate":
        evaluate = settings.evaluate or code.evaluate
    if evaluate and (role == "evaluate" or not task.weights.uses_code):
        return OwnEvaluationRunner(replace(task, settings=for_own_evaluation(settings)), evaluate)
    game, asks_game = task.board.game, depth_first_traits(settings).asks_game
    if game.is_own and game.best_play and asks_game and not task.weights.uses_code:
        return game.best_play(task)  # type: ignore[no-any-return]
    return OwnEvaluationRunner(task, weighted(task.weights))
