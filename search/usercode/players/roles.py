"""Which of a user's functions, if any, decides the move."""

from typing import Literal

from search.algorithms.registry import BEST
from search.engine.settings import Settings
from search.evaluation.weights import Weights
from search.usercode.errors import CodeError
from search.usercode.loading import Contents

Role = Literal["choose", "evaluate", "homework", "weights"]

ASKING_FOR_A_SEARCH = frozenset({"algorithm", "depth", "nodes", "level"})
"""With one of these settings, a file's evaluation goes before its `choose`."""


def role_of(settings: Settings, weights: Weights, file: Contents | None) -> Role:
    """`file` is the one that `settings.code` names."""
    if settings.choose or settings.evaluate or file is None:
        return "choose" if settings.choose else "evaluate" if settings.evaluate else "weights"
    if weights.uses_code:
        return "weights"
    can_judge = "evaluate" in file.names or bool(file.features)
    if "choose" in file.names and not (can_judge and ASKING_FOR_A_SEARCH & settings.given().keys()):
        return "choose"
    if "evaluate" in file.names:
        return "evaluate"
    if file.names & {"minimax", "alphabeta"}:
        return "homework"
    if file.features or "Position" in file.names:
        return "weights"
    raise CodeError.at(
        file.path, "it defines no evaluate, choose, minimax, alphabeta or @search.feature."
    )


def for_own_evaluation(settings: Settings) -> Settings:
    """What is off unless asked for, when a user's function takes the place of the weights.

    Without these the score is that of a plain search to the same depth. `best` plays for strength,
    so it keeps its reductions and extensions. Pruning's margins suit only the weights' units.
    """
    traits = settings.traits
    off = {"quiescence", "pruning"} | (set() if traits is BEST else {"reductions", "extensions"})
    unasked = (off & traits.settings) - settings.given().keys()
    return settings.model_copy(update=dict.fromkeys(unasked, False))
