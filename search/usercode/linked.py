"""Runs kernels that call users' compiled features: in a child process, and under a watch."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

from search.core.budget import STOP
from search.core.catalog import find_game
from search.core.errors import InputError
from search.core.game import Game
from search.engine.engine import compile_kernels
from search.engine.player import Role
from search.engine.runners.base import Task
from search.evaluation.linking import Links
from search.evaluation.user_features import UserFeature
from search.process.errors import EndedError, location_of, running_location
from search.process.pacing import give_way
from search.usercode.compiled import CompiledFeature
from search.usercode.features import function_of, located
from search.usercode.isolation import borrowed_child, waited_for
from search.usercode.limits import SECONDS_FOR_A_NODE
from search.usercode.loading import contents, is_compiled, load_code
from search.usercode.players.roles import role_of

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.05


class FeatureWatch:
    """Compiles features, and notices when one fails or is stuck in any evaluator."""

    def __init__(self, game: Game[Any], features: Sequence[UserFeature]) -> None:
        self._compiled = {
            (it.file(), it.function): CompiledFeature(function_of(it), game) for it in features
        }
        addresses = {key: it.machine_code.address for key, it in self._compiled.items()}
        self.links = Links(game, addresses)
        self._calls: dict[int, tuple[int, int]] = {}
        """For each evaluator that was in a call at the last look: which, and for how many looks."""

    def look(self) -> None:
        """Raise any fault. It counts looks, so a machine that slept is not blamed."""
        calls, self._calls = self._calls, {}
        for number, (it, features) in enumerate(list(self.links.evaluators)):
            has_failed, call, running = it.has_failed, int(it.calls), int(it.running)
            if not running:
                continue
            feature = self._compiled[features[running - 1].file(), features[running - 1].function]
            if has_failed:
                raise feature.fault(feature.layout.cells(it.pieces))  # type: ignore[arg-type]
            last_call, looks = calls.get(number, (0, 0))
            self._calls[number] = call, (looks := looks + 1 if call == last_call else 0)
            if looks == 1:
                # Machine code has no lines. So that the limits can name one, Python goes along.
                cells = feature.layout.cells(it.pieces)  # type: ignore[arg-type]
                threading.Thread(target=feature.fault, args=[cells], daemon=True).start()
            if looks * SECONDS_BETWEEN_LOOKS >= SECONDS_FOR_A_NODE:
                place = running_location() or location_of(feature.function)
                problem = f"one position has taken over {SECONDS_FOR_A_NODE} s."
                raise EndedError(*place, f"{problem} Is it an endless loop?")


def are_compiled(features: Sequence[UserFeature]) -> bool:
    """A file that is missing or broken is reported when it is run."""
    with contextlib.suppress(InputError):
        files = {
            path: waited_for(path, partial(contents, path))
            for path in {it.found() for it in features}
        }
        return all(it.function in files[it.found()].compiled for it in features)
    return False


def compile_features(game: str, features: Sequence[UserFeature]) -> None:
    """Fill the cache, so that workers need not each compile them. It may raise a CodeError."""
    call_linked(game, features, int)


@contextlib.contextmanager
def linked_if_compiled(task: Task) -> Iterator[Callable[[], None]]:
    """In a child: if a search counts no code of a user's but compiled features, it is compiled.

    Gives what to call now and then, which raises any fault of theirs.
    """
    game, used = task.board.game, list(task.weights.used_user_features().values())
    code = load_code(task.settings.code).contents if task.settings.code else None
    is_by_weights = role_of(task.settings, bool(used), code) is Role.WEIGHTS
    is_possible = is_by_weights and bool(used or game.is_builtin)
    if not (is_possible and all(is_compiled(function_of(it)) for it in used)):
        yield lambda: None
        return
    watch = FeatureWatch(game, used)
    compile_kernels(game.name, task.settings.algorithm)
    task.control.is_compiled = True
    try:
        with watch.links.in_use():
            yield watch.look
    finally:
        task.control.send(STOP)


def call_linked(
    game: str, features: Sequence[UserFeature], function: Callable[..., T], *arguments: Any
) -> T:
    found = [located(it) for it in features]
    with borrowed_child(*(it.path for it in found)) as child:
        call = game, found, function, arguments
        try:
            for outcome in child.stream(_call_here, *call, blame=found[0].path):
                give_way()
                results = outcome
        except BaseException:
            child.end()  # Nothing else would stop the work.
            raise
    return results[0]  # type: ignore[no-any-return]


def _call_here(
    game: str, features: Sequence[UserFeature], function: Callable[..., T], arguments: Any
) -> Iterator[tuple[T, ...]]:
    """It yields nothing but signs of life until the last, which holds the result."""
    watch, result = FeatureWatch(find_game(game), features), Future[T]()

    def work() -> None:
        try:
            result.set_result(function(*arguments))
        except BaseException as error:
            result.set_exception(error)

    with watch.links.in_use():
        threading.Thread(target=work, daemon=True).start()
        while not wait([result], SECONDS_BETWEEN_LOOKS).done:
            watch.look()
            yield ()
    watch.look()
    yield (result.result(),)
