"""The players that the Arena offers for a round robin, by the names that its form uses."""

from collections.abc import Iterable
from typing import Any

from search import Weights
from search.algorithms.registry import ALGORITHMS
from search.core.game import Game
from search.evaluation.weights import presets
from webapp.pages.words import set_title
from webapp.user_files import UserFile

NODES, ROLLOUTS, SECONDS = 5000, 1000, 0.1
EFFORT = {"nodes": NODES, "rollouts": ROLLOUTS, "seconds": SECONDS}

Entrants = dict[str, dict[str, Any]]
"""Engine settings, by the name of the player."""


def levels(game: Game[Any]) -> Entrants:
    return {f"Level {it}": {"level": it} for it in range(1, len(game.ladder) + 2)}


def algorithms(game: Game[Any]) -> Entrants:
    return {
        it.title: {"algorithm": it.name}
        | ({"rollouts": ROLLOUTS} if "rollouts" in it.settings else {"nodes": NODES})
        for it in ALGORITHMS.values()
        if game.network_spec or "network" not in it.settings
    }


def weight_sets(game: Game[Any], saved: Iterable[Weights]) -> Entrants:
    return {
        f"Weights: {set_title(game.name, it.name)}": {"nodes": NODES, "weights": it.name}
        for it in (*presets(game.name).values(), *saved)
        if game.is_builtin
    }


def file_players(files: Iterable[UserFile]) -> Entrants:
    return {it.path.name: {"code": it.stem, "time": SECONDS} for it in files}


def file_evaluations(files: Iterable[UserFile]) -> Entrants:
    return {f"{it.path.name}'s evaluation": {"code": it.stem, "nodes": NODES} for it in files}
