"""The loaded files' features in the editor.

Every set is shown with all of them, but holds only those that it has been given a weight for.
So what a class has loaded neither slows a set's tuning nor goes missing from it later.
"""

import contextlib
from collections.abc import Collection

from search import Board, InputError, WeightError, Weights
from webapp.pages.common import user_files
from webapp.services import services


def with_offered(weights: Weights, stems: Collection[str] | None = None) -> Weights:
    """With the features of these files, or else of all."""
    for file in user_files():
        if file.features and (stems is None or file.stem in stems):
            with contextlib.suppress(WeightError):  # The set is full.
                weights = weights.with_features(file.features)
    return weights


def without_idle(weights: Weights) -> Weights:
    """Without the features of weight 0 that `with_offered` would bring back."""
    offered = {it for file in user_files() for it in file.features}
    idle = [
        name
        for name, it in weights.user_features.items()
        if it in offered and not weights.values[name]
    ]
    return weights.repainted(dict.fromkeys(idle))


def readings(board: Board, weights: Weights) -> tuple[dict[str, int], dict[str, str]]:
    """Each feature's value, or else what is wrong with it. One's fault spoils no other's."""
    values: dict[str, int] = {}
    faults: dict[str, str] = {}
    for name, feature in weights.user_features.items():
        try:
            if not feature.path:
                raise InputError(
                    f"{feature.stem}.py is not loaded. This feature and its weight are kept."
                )
            values[name] = services().code.value_of(feature, board)
        except InputError as error:
            faults[name] = str(error)
    return values, faults


def versions() -> list[str]:
    """It changes when a file with features is saved, and so a search's answer may."""
    return [it.version for it in user_files() if it.features]
