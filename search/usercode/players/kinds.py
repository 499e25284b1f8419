"""A player with users' code: how its search is put together, and in which process it runs."""

import functools
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self

from search.algorithms.registry import DepthFirst
from search.engine.board import Board
from search.engine.player import PlayerKind, Role, Sources
from search.engine.runners.base import Runner, Task
from search.engine.runners.choice import runner_for
from search.engine.runners.control import Control
from search.engine.runners.depth_first import depth_first_traits
from search.engine.settings import DEFAULT_SECONDS
from search.evaluation.user_features import UserFeature
from search.files.paths import absolute
from search.process.errors import CodeError, name_of
from search.usercode.agents import SURE, signs_of_agent
from search.usercode.checks import number_from
from search.usercode.compiled import CompiledFeature, Way
from search.usercode.games.best import ProofOrPlayouts
from search.usercode.games.game import UserGame
from search.usercode.isolation import in_a_child, waited_for
from search.usercode.limits import SECONDS_TO_LOAD, SECONDS_TO_REACH_DEPTH
from search.usercode.linked import are_compiled, compile_features
from search.usercode.loading import Contents, UserCode, contents, load_code
from search.usercode.players.chooser import PlayerRunner
from search.usercode.players.evaluation import (
    Evaluate,
    UserEvaluationRunner,
    for_user_evaluation,
    weighted,
)
from search.usercode.players.game_process import GameProcess, join_game, process_for_game
from search.usercode.players.homework import deepening_player
from search.usercode.players.kaggle import as_choose
from search.usercode.players.remote import RemoteRunner
from search.usercode.players.roles import role_of

SHARE_FOR_ENDING = 0.02
"""Of a move's time: what an interpreted search needs in order to return from its depth."""


@dataclass(frozen=True)
class UserPlayer(PlayerKind):
    is_compilable: ClassVar[bool] = False
    is_debugged: bool = False
    pinned: Mapping[Path, Contents] = field(default_factory=dict)
    """Its files as a server has just read them, so that all that is said is of one version."""
    process: GameProcess | None = None
    """In a match: where its files run."""

    @property
    def files(self) -> list[Path]:
        """The users' files that it runs, apart from the game's."""
        features = (it.found() for it in self.weights.used_user_features().values())
        files = dict.fromkeys(absolute(it) for it in (self.settings.code, *features) if it)
        return [it for it in files if it != self.game.file]

    def _code(self) -> Contents | None:
        if not self.settings.code:
            return None
        path = Path(self.settings.code)
        return self.pinned.get(path) or waited_for(path, functools.partial(contents, path))

    @property
    def role(self) -> Role:
        return role_of(self.settings, self.weights.uses_code, self._code())

    @property
    def evaluating_file(self) -> Path | None:
        if self.settings.code and self.role is Role.EVALUATE:
            return Path(self.settings.code)
        is_by_game = self.game.has_user_evaluation and not self.weights.uses_code
        return self.game.file if is_by_game else None

    @property
    def sources(self) -> dict[Path, Sources]:
        return {path: it.sources for path, it in self.pinned.items()}

    @property
    def compiled_features(self) -> list[UserFeature]:
        used = list(self.weights.used_user_features().values())
        is_by_weights = not (
            self.settings.function or self.settings.evaluate or self.settings.choose
        )
        may_compile = self.game.is_builtin and is_by_weights and not self.is_debugged
        return used if may_compile and are_compiled(used) else []

    def _counts_no_code(self) -> bool:
        """Whether its file has only features, of which none has a weight."""
        with suppress(CodeError):  # Loading the file will report it.
            return self.game.is_builtin and not self.weights.uses_code and self.role is Role.WEIGHTS
        return False

    def check(self) -> None:
        self._code()
        if features := self.compiled_features:
            compile_features(self.game.name, features)

    def runner(self, task: Task) -> Runner:
        """Files run in a child process, unless a debugger is to follow. A function cannot."""
        is_game_remote = isinstance(self.game, UserGame) and not self.game.code
        has_files = bool(self.settings.code) or self.weights.uses_code
        is_remote = is_game_remote or (has_files and not self.is_debugged)
        if is_remote and not (self.settings.evaluate or self.settings.choose):
            make = functools.partial(_runner_here, way=CompiledFeature.run)
            return RemoteRunner(task, make, lambda: self.files, self.process)
        return _runner_here(task, CompiledFeature.interpret)

    @contextmanager
    def for_one_game(self) -> Iterator[Self]:
        if not self.files:
            yield self
            return
        is_compiled = bool(self.compiled_features) or self._counts_no_code()
        with process_for_game(self.files, self.game, is_compiled) as process:
            yield replace(self, process=process)

    def load(self, seed: int) -> None:
        if self.process:
            child, game_id = self.process
            files = self.files
            child.call(join_game, game_id, files, seed, seconds=SECONDS_TO_LOAD, blame=files[0])

    def static_scores(self, boards: Sequence[Board]) -> list[float]:
        if boards and (file := self.evaluating_file):
            return in_a_child(file, self.game.file, _evaluated, file, boards)
        weighed = functools.partial(super().static_scores, boards)
        used = [it.file() for it in self.weights.used_user_features().values()]
        return waited_for(used[0], weighed) if used else weighed()


def _evaluated(file: Path, boards: Sequence[Board]) -> list[float]:
    evaluate = load_code(file).evaluate
    return [0.0 if it.outcome else round(number_from(evaluate, it), 2) for it in boards]


def _runner_here(task: Task, way: Way) -> Runner:
    if not isinstance(task.settings.traits, DepthFirst):
        return runner_for(task)
    code = load_code(task.settings.code) if task.settings.code else None
    runner = _depth_first_runner(task, code, way)
    runner.version = code.contents.version if code else ""
    return runner


def _depth_first_runner(task: Task, code: UserCode | None, way: Way) -> Runner:
    settings, weights, game = task.settings, task.weights, task.board.game
    evaluate = game.code.evaluate if isinstance(game, UserGame) and game.code else None
    match role_of(settings, weights.uses_code, code.contents if code else None):
        case Role.CHOOSE:
            choose = settings.choose or (code and code.choose)
            assert choose
            if settings.choose and signs_of_agent(name_of(choose), choose) >= SURE:
                choose = as_choose(choose)
            return PlayerRunner(task, choose, settings.seconds or DEFAULT_SECONDS)
        case Role.HOMEWORK:
            assert code
            own = None if "weights" in settings.given() else code.evaluate
            choose = deepening_player(code, own or evaluate or weighted(weights, way), settings)
            return PlayerRunner(task, choose, settings.seconds or SECONDS_TO_REACH_DEPTH)
        case Role.EVALUATE:
            evaluate = code.evaluate if code and not settings.evaluate else settings.evaluate
        case Role.WEIGHTS if task.control.is_compiled:
            return runner_for(task)
        case Role.WEIGHTS if weights.uses_code:
            evaluate = None
    if evaluate:
        task = replace(task, settings=for_user_evaluation(settings))
    elif not (game.is_builtin or weights.uses_code) and depth_first_traits(settings).asks_game:
        return ProofOrPlayouts(task)
    return UserEvaluationRunner(task, _punctual(evaluate or weighted(weights, way), task.control))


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
