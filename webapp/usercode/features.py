"""The loaded files' features in the editor.

Every set is shown with all of them, but holds only those that it has been given a weight for.
So what a class has loaded neither slows a set's tuning nor goes missing from it later.
"""

import contextlib
from collections.abc import Collection
from pathlib import Path

from search import Board, InputError, WeightError, Weights
from search.usercode.errors import EndedError
from search.usercode.features import OwnFeature, feature_values, labeled
from webapp.services import services
from webapp.usercode.loaded import LoadedFile
from webapp.usercode.menus import helping_files

SECONDS_FOR_A_VALUE = 3

_hung: dict[tuple[Path, str], tuple[str, EndedError]] = {}
"""A feature that hung is not asked again at every key, until its file has another version."""


def with_offered(weights: Weights, stems: Collection[str] | None = None) -> Weights:
    """With the features of these files, or else of all."""
    for file in helping_files():
        if file.features and (stems is None or file.stem in stems):
            with contextlib.suppress(WeightError):  # The set is full.
                weights = weights.with_features(labeled(file.path, file.features))
    return weights


def without_idle(weights: Weights) -> Weights:
    """Without the features of weight 0 that `with_offered` would bring back."""
    offered = {(file.stem, it.name) for file in helping_files() for it in file.features}
    idle = [
        name
        for name, it in weights.own.items()
        if (it.stem, it.function) in offered and not weights.values[name]
    ]
    return weights.repainted(dict.fromkeys(idle))


def readings(board: Board, weights: Weights) -> tuple[dict[str, int], dict[str, str]]:
    """Each feature's value, or else what is wrong with it. One's fault spoils no other's."""
    files = {it.stem: it for it in helping_files()} if weights.own else {}
    values: dict[str, int] = {}
    faults: dict[str, str] = {}
    for name, feature in weights.own.items():
        try:
            values[name] = _value(board, feature, files.get(feature.stem))
        except InputError as error:
            faults[name] = str(error)
    return values, faults


def _value(board: Board, feature: OwnFeature, file: LoadedFile | None) -> int:
    if not feature.path:
        raise InputError(f"{feature.stem}.py is not loaded. This feature and its weight are kept.")
    file = file or services().code.find(feature.stem)
    key, version = (file.path, feature.function), file.read_well().version
    if key in _hung and _hung[key][0] == version:
        raise InputError(str(_hung[key][1]))
    try:
        [[value]] = services().code.call(
            file.path, lambda: feature_values([board], [feature], seconds=SECONDS_FOR_A_VALUE)
        )
    except EndedError as error:
        _hung[key] = version, error
        raise
    return value


def versions() -> list[str]:
    """It changes when a file with features is saved, and so a search's answer may."""
    return [it.contents.version for it in helping_files() if it.contents and it.features]
