"""The levels' moves on a busy server: a worker process finds each, with its reason and verdict.

A level's search depends on the position alone, and its seed only picks among the moves that tie.
So in the opening, where a class meets the same positions again and again, answers are shared.
"""

import gc
import pickle
import secrets
import zlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from search import Board, Engine, Search
from search.core.catalog import GAMES
from search.engine.levels import LEVEL_TABLE_MIB
from search.engine.runners.choice import runner_for
from search.engine.runners.control import Control
from search.engine.runners.depth_first import MIB
from search.engine.runners.variety import picked
from search.engine.settings import TOP_LEVEL
from webapp.play.answer import Answer
from webapp.play.verdicts import by_search, scoring_engine
from webapp.play.views import SearchView
from webapp.runtime.scheduler import SPARE_NODES
from webapp.services import Services

MOST_SECONDS = 2
"""A worker cannot pause a search. A longer one is left to the scheduler, which can."""
COMMON_PLIES, OPENING_PLIES, COSTLY_SECONDS = 4, 8, 0.01
"""Any answer is kept in the first plies. In the rest of the opening, only a costly one is."""
MOST_SHARED_POSITIONS = 4000
OBJECTS_BETWEEN_COLLECTIONS = 20_000

_Position = tuple[str, str, tuple[str, ...]]
"""A game, its start and its moves."""
_Key = tuple[int, _Position]
"""With a level."""


def suits_a_worker(engine: Engine, game: str) -> bool:
    kind, given = engine.kind(game), engine.settings.given().keys()
    is_built_in = kind.game.is_builtin and not kind.has_user_code
    return is_built_in and "level" in given and given <= {"level", "weights", "seed"}


class LevelAnswers:
    """Use it on the loop only."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._shared: OrderedDict[_Key, dict[str, bytes | None]] = OrderedDict()
        """Each of the moves that tie, with any answer for it, packed."""

    def get_ready(self) -> None:
        if self._services.kernels.are_cached():
            self._services.search_workers.start(prepare)

    def are_on_offer(self) -> bool:
        if is_busy := self._services.scheduler.is_busy():
            self.get_ready()
        return is_busy and self._services.search_workers.is_ready

    def find(
        self, engine: Engine, board: Board, verdict_nodes: int, owner: str, wait: Callable[[], None]
    ) -> Answer | None:
        """None if the search is too long for a worker. `wait` may raise to give up."""
        scheduler, given = self._services.scheduler, engine.settings.given()
        position, seed = (board.game.name, board.start, tuple(board.moves)), given.get("seed")
        key, plies = (given["level"], position), len(position[2])
        is_shared = len(given) == 1 and plies < OPENING_PLIES
        seed = secrets.randbelow(2**32) if seed is None else seed
        scheduler.count_move(owner)
        if is_shared and (answer := self._recall(key, board, seed)):
            return answer
        work = partial(answer_of_level, given, position, seed, verdict_nodes)
        answer = self._services.search_workers.call(owner, work, wait)
        if is_shared and answer and (plies < COMMON_PLIES or answer.seconds > COSTLY_SECONDS):
            self._keep(key, answer)
        return answer

    def _recall(self, key: _Key, board: Board, seed: int) -> Answer | None:
        """One from another game, in which the seed picked the same move as this one does."""
        if not (known := self._shared.get(key)):
            return None
        self._shared.move_to_end(key)
        kept = known[picked(list(known), board, seed)]
        return pickle.loads(zlib.decompress(kept)) if kept else None

    def _keep(self, key: _Key, answer: Answer) -> None:
        known = self._shared.setdefault(key, dict.fromkeys(answer.ties))
        known[answer.move] = zlib.compress(pickle.dumps(answer), zlib.Z_BEST_SPEED)
        if len(self._shared) > MOST_SHARED_POSITIONS:
            self._shared.popitem(last=False)


def prepare() -> None:
    """In a worker: load the kernels, the book and the tables."""
    for game in GAMES:
        for level in (1, TOP_LEVEL):
            answer_of_level({"level": level}, (game, "", ()), 0, SPARE_NODES[-1])
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def answer_of_level(
    settings: dict[str, Any], position: _Position, seed: int, verdict_nodes: int
) -> Answer | None:
    """In a worker."""
    engine = _level(settings["level"]) if len(settings) == 1 else Engine(**settings)
    board, game = _board(*position), position[0]
    view = SearchView(engine, board)
    view.search = _finished(engine, board, seed=seed, most_bytes=LEVEL_TABLE_MIB * MIB)
    if not view.search:
        return None
    answer = Answer.of(view, engine.kind(game), has_steps=True, has_growth=False)
    after = board.play(answer.move)
    judged = None if after.outcome else _finished(scoring_engine(game, verdict_nodes), after)
    return replace(answer, verdict=by_search(after, judged.result()) if judged else None)


def _finished(engine: Engine, board: Board, **changes: Any) -> Search | None:
    """A time limit can change a search from halfway on, so only one that ends sooner counts."""
    task = replace(engine.task(board), control=Control(2 * MOST_SECONDS), **changes)
    search = Search(runner_for(task), has_thread=False)
    return search if task.control.seconds() < MOST_SECONDS else None


@lru_cache(TOP_LEVEL)
def _level(level: int) -> Engine:
    return Engine(level=level)


@lru_cache(2048)
def _board(game: str, start: str, moves: tuple[str, ...]) -> Board:
    """It goes on from an earlier board of the same game, which is likely to have been kept."""
    if not moves:
        return Board(game, start)
    kept = len(moves) & (len(moves) - 1)  # Without its lowest bit, so the recursion is shallow.
    board = _board(game, start, moves[:kept])
    for move in moves[kept:]:
        board = board.unclaimed().play(move)
    return board
