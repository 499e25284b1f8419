"""All that it takes to run a finished search again, node for node.

A search is fixed by its settings, its seed and the size of its tables, except for where the clock
or a person stopped it. That is kept as a count of nodes, so the repeat needs no clock.
A stopped search spends a few dozen nodes on its way out. The repeat counts as many, but may spend
them elsewhere, in the depth that neither finishes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from search.core.errors import InputError
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.runners.base import Task
from search.engine.runners.control import Cuts, Replay
from search.engine.runners.memory import Memory
from search.engine.running import Search
from search.engine.settings import PYTHON_ONLY, Settings
from search.evaluation.files import from_document, to_document
from search.evaluation.weights import Weights


class UnrepeatableError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This search cannot be repeated: it shared its table with other threads or searches, "
            "or a player's own code made it."
        )


@dataclass(frozen=True)
class SearchRecipe:
    settings: Settings
    """With any level spelled out."""
    weights: Weights
    seed: int
    most_bytes: int
    cuts: Cuts
    depth: int
    """The last that iterative deepening completed, or 0."""
    is_repeatable: bool
    version: str = ""
    """Of the file in `settings.code`."""

    @classmethod
    def of(cls, search: Search) -> Self:
        search.result()
        depth = max((it.depth for it in search.depths() if not it.solver_range), default=0)
        task, runner = search.task, search.runner
        found = runner.cuts(), depth, runner.is_repeatable, runner.version
        return cls(task.settings, task.weights, task.seed, task.most_bytes, *found)

    def engine(self, last_depth: int | None = None) -> Engine:
        """One that repeats the search. With `last_depth` it begins no deeper iteration."""
        if not self.is_repeatable:
            raise UnrepeatableError
        return _Repeater(self, last_depth)

    def to_json(self) -> dict[str, Any]:
        """It holds the weights themselves, since those behind a name can change.

        It cannot hold a function, without which the search cannot be repeated.
        """
        given = self.settings.given()
        settings = {name: it for name, it in given.items() if name not in ("weights", *PYTHON_ONLY)}
        return vars(self) | {
            "settings": settings,
            "weights": to_document(self.weights),
            "is_repeatable": self.is_repeatable and given.keys().isdisjoint(PYTHON_ONLY),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], game: str) -> Self:
        settings = Settings.of(stored["settings"])
        weights = from_document(stored["weights"], game, code=settings.code)
        if "weights" in settings.traits.settings:
            settings = settings.model_copy(update={"weights": weights})
        read = {"settings": settings, "weights": weights, "cuts": tuple(stored["cuts"])}
        return cls(**{**stored, **read})


class _Repeater(Engine):
    def __init__(self, recipe: SearchRecipe, last_depth: int | None) -> None:
        super().__init__(**recipe.settings.given() | {"seed": recipe.seed})
        self._recipe, self._last_depth = recipe, last_depth

    def weights(self, game: str) -> Weights:
        return self._recipe.weights

    def task(self, board: Board) -> Task:
        task = super().task(board)
        return replace(
            task,
            memory=Memory(),
            control=Replay(self._recipe.cuts, task.control.is_compiled),
            most_bytes=self._recipe.most_bytes,
            last_depth=self._last_depth,
            last_counted_depth=self._recipe.depth,
        )
