"""The loaded files' features in the editor.

Every set is shown with all of them, but holds only those that it has been given a weight for.
So what a class has loaded neither slows a set's tuning nor goes missing from it later.
"""

import contextlib

from search import Board, InputError, WeightError, Weights
from webapp.runtime.threads import off_loop
from webapp.services import services
from webapp.user_files import UserFile


def with_offered(weights: Weights, files: list[UserFile]) -> Weights:
    for features in filter(None, (it.features for it in files)):
        with contextlib.suppress(WeightError):  # The set is full.
            weights = weights.with_features(features)
    return weights


def without_idle(weights: Weights, files: list[UserFile]) -> Weights:
    """Without the features of weight 0 that `with_offered` would bring back."""
    offered = {it for file in files for it in file.features}
    loaded = (name for name, it in weights.user_features.items() if it in offered)
    return weights.repainted({name: None for name in loaded if not weights.values[name]})


def broken_with_features(files: list[UserFile]) -> list[str]:
    """Why each file that seems to have features cannot be read, and so has no rows."""
    errors = []
    for file in filter(lambda it: it.error, files):
        with contextlib.suppress(OSError):
            errors += [str(file.error)] * (b"feature" in off_loop(file.path.read_bytes))
    return errors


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
