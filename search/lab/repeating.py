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
from search.lab.recording import USUAL_CAPACITY, RecordingEngine

SHOWN_PLIES, SELECTIVE_SHOWN_PLIES = 4, 6
"""How much of a tree is recorded, below every move alike, when the whole would not fit."""


class DifferentSearchError(InputError):
    """The engine has changed since the search was kept."""

    def __init__(self) -> None:
        super().__init__(
            "This search came out differently when it was repeated, so its steps are not shown. "
            "The answer still has the figures that the game kept."
        )


class _RecordedRepeat(RecordingEngine):
    """Repeats a search up to its last whole depth."""

    def __init__(self, recipe: SearchRecipe, is_large: bool) -> None:
        self._repeater = recipe.engine(recipe.depth)
        super().__init__(**self._repeater.settings.given())
        if is_large:
            is_textbook = recipe.settings.traits.is_textbook
            self._recording.plies = SHOWN_PLIES if is_textbook else SELECTIVE_SHOWN_PLIES

    def task(self, board: Board) -> Task:
        self._board = board
        return replace(self._repeater.task(board), recording=self._recording)


def repeat_recorded(
    board: Board, recipe: SearchRecipe, kept: Info, depth_nodes: list[int], choose: Choose
) -> tuple[RecordingEngine, Info]:
    """Repeat the depth-first search whose answer was `kept`, for the tree of its last depth.

    `depth_nodes` has the nodes that had been searched when each depth was done.
    """
    *_, before, after = 0, *depth_nodes
    traits = recipe.settings.traits
    has_stages = isinstance(traits, DepthFirst) and traits.asks_game
    # A game's best play may have answered from its first look, which a later stage would record
    # over. So that is tried alone first, with the next stage cut off at its first node.
    for attempt in (replace(recipe, cuts=(None, 1)), recipe) if has_stages else (recipe,):
        recorder = _RecordedRepeat(attempt, after - before > USUAL_CAPACITY)
        again = choose(recorder, board)
        has_same_work = after <= again.nodes <= (kept.nodes if has_stages else after)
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
    traits = recipe.settings.traits
    traits = PVS if isinstance(traits, DepthFirst) and traits.is_selective else traits
    wanted = traits.settings - {"time", "nodes", "stable", "threads"}
    settings = {name: it for name, it in recipe.settings.given().items() if name in wanted}
    return settings | {"algorithm": traits.name, "depth": recipe.depth, "seed": recipe.seed}
