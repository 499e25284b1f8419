"""Finds the runner that does a task in this process."""

import functools
import time
from dataclasses import replace
from typing import Any

from search.algorithms.registry import DepthFirst, Instant
from search.engine.board import Board
from search.engine.runners.base import BEST_PLAY, Runner, Task
from search.engine.runners.control import Control
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.depth_first import depth_first_traits
from search.engine.runners.instant import InstantRunner
from search.engine.runners.monte_carlo import MonteCarloRunner
from search.engine.settings import DEFAULT_SECONDS
from search.usercode.loading import OwnCode, load_code
from search.usercode.players.chooser import PlayerRunner
from search.usercode.players.evaluation import Evaluate, OwnEvaluationRunner, weighted
from search.usercode.players.homework import deepening_player
from search.usercode.players.roles import for_own_evaluation, role_of

HOMEWORK_SECONDS = 10.0
"""How long a student's search may take to reach its `depth`, if no time is given."""
SHARE_FOR_ENDING = 0.02
"""Of a move's time: what an interpreted search needs in order to return from its depth."""


def runner_for(task: Task) -> Runner:
    settings, game = task.settings, task.board.game
    if isinstance(settings.traits, Instant):
        return InstantRunner(task, settings.traits)
    if not isinstance(settings.traits, DepthFirst):
        return MonteCarloRunner(task)
    if settings.has_code or task.weights.uses_code or not game.is_builtin:
        code = load_code(settings.code) if settings.code else None
        runner = _own_runner(task, code)
        runner.version = code.version if code else ""
        return runner
    if settings.traits.asks_game and (best := BEST_PLAY.of(game)):
        return best(task)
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
        task = replace(task, settings=for_own_evaluation(settings))
        return OwnEvaluationRunner(task, _punctual(evaluate, task.control))
    game, asks_game = task.board.game, depth_first_traits(settings).asks_game
    if (
        not game.is_builtin
        and (best := BEST_PLAY.of(game))
        and asks_game
        and not task.weights.uses_code
    ):
        return best(task)
    return OwnEvaluationRunner(task, _punctual(weighted(task.weights), task.control))


def _punctual(evaluate: Evaluate, control: Control) -> Evaluate:
    """Ends the search when two more calls would not fit in its time.

    A search looks at the clock only every few nodes, which is too seldom for a slow function.
    """
    if control.time_limit is None:
        return evaluate
    reserve, spent, calls = SHARE_FOR_ENDING * control.time_limit, 0.0, 0

    @functools.wraps(evaluate)
    def timed(board: Board) -> Any:
        nonlocal spent, calls
        began = time.perf_counter()
        value = evaluate(board)
        spent, calls = spent + time.perf_counter() - began, calls + 1
        if control.seconds_left() < reserve + 2 * spent / calls:
            control.expire()
        return value

    return timed
