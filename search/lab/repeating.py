"""Runs a finished search again with its recorder on, and checks that it is the same."""

from dataclasses import replace
from typing import Any

from search.algorithms.registry import PVS, DepthFirst
from search.core.errors import InputError
from search.engine.board import Board
from search.engine.engine import Choose
from search.engine.info import Info
from search.engine.recipe import SearchRecipe
from search.engine.runners.base import Task
from search.engine.running import Search
from search.lab.recording import RecordingEngine


class DifferentSearchError(InputError):
    """The engine has changed since the search was kept."""

    def __init__(self) -> None:
        super().__init__(
            "This search came out differently when it was repeated, so its steps are not shown. "
            "The answer still has the figures that the game kept."
        )


class _RecordedRepeat(RecordingEngine):
    """Repeats a search up to its last whole depth."""

    def __init__(self, recipe: SearchRecipe) -> None:
        self._repeater = recipe.engine(recipe.depth)
        super().__init__(**self._repeater.settings.given())

    def start(self, board: Board, most_mib: int | None = None) -> Search:
        """Its table has the size that it had, whatever `most_mib` is."""
        return super().start(board)

    def task(self, board: Board) -> Task:
        return replace(self._repeater.task(board), recording=self._recording)


def repeat_recorded(
    board: Board, recipe: SearchRecipe, kept: Info, depth_nodes: int, choose: Choose
) -> tuple[RecordingEngine, Info]:
    """Repeat the depth-first search whose answer was `kept`, for the tree of its last depth.

    `depth_nodes` had been searched when that depth was done.
    """
    traits = recipe.settings.traits
    has_stages = isinstance(traits, DepthFirst) and traits.asks_game
    # A game's best play may have answered from its first look, which a later stage would record
    # over. So that is tried alone first, with the next stage cut off at its first node.
    for attempt in (replace(recipe, cuts=(None, 1)), recipe) if has_stages else (recipe,):
        recorder = _RecordedRepeat(attempt)
        again = choose(recorder, board)
        has_same_work = depth_nodes <= again.nodes <= (kept.nodes if has_stages else depth_nodes)
        if recorder.is_whole and has_same_work and _findings(again) == _findings(kept):
            return recorder, again
    raise DifferentSearchError


def check_repeat(board: Board, recipe: SearchRecipe, kept: Info, choose: Choose) -> None:
    """Make sure that the whole search still gives what was kept."""
    if _findings(choose(recipe.engine(), board)) != _findings(kept):
        raise DifferentSearchError


def _findings(info: Info) -> object:
    moves = [(it.pv, it.score, it.bound, it.proven, it.visits) for it in info.candidates]
    return info.move, info.depth, info.rollouts, moves


def settings_for_every_move(recipe: SearchRecipe) -> dict[str, Any]:
    """Those of a search that judges as this one did, noise and all, and looks as far."""
    traits = recipe.settings.traits if recipe.settings.traits.is_textbook else PVS
    wanted = traits.settings - {"time", "nodes", "stable", "threads"}
    settings = {name: it for name, it in recipe.settings.given().items() if name in wanted}
    return settings | {"algorithm": traits.name, "depth": recipe.depth, "seed": recipe.seed}
