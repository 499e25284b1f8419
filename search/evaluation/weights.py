"""A checked set of weights for one game."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Self

from search.errors import InputError, WeightError, quoted, suggestion
from search.evaluation.numbers import read_number
from search.games.protocol import Game
from search.games.registry import find_game

MAX_WEIGHT = 10_000
MAX_SCALE = 1_000_000
MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class Weights:
    """Make one with `Weights.of`, which checks it. `values` has every feature, in order."""

    game: str
    name: str
    values: Mapping[str, float]
    scale: float

    @classmethod
    def of(
        cls, game: str, values: Mapping[Any, Any], name: str = "Custom", scale: object = None
    ) -> Self:
        rules = find_game(game)
        given: dict[str, float] = {}
        for key, value in values.items():
            feature = find_feature(rules, key)
            if feature in given:
                raise WeightError(f"The weight of {feature!r} is given twice.")
            given[feature] = read_weight(feature, value)
        whole = {feature.name: given.get(feature.name, 0.0) for feature in rules.features}
        return cls(rules.name, read_name(name), whole, _read_scale(rules, scale))

    def hundredths(self) -> list[int]:
        """The weights as kernels take them."""
        return [round(100 * value) for value in self.values.values()]

    def chance(self, score: float) -> float:
        """The expected result of a position with this score: 1 / (1 + exp(−score / scale))."""
        return (1 + math.tanh(score / self.scale / 2)) / 2


def find_feature(game: Game[Any], key: object) -> str:
    """The name of the feature that `key` means, in any letter case and with spaces or dashes."""
    names = [feature.name for feature in game.features]
    name = re.sub(r"[\s-]+", "_", str(key).strip().lower())
    if name not in names:
        raise WeightError(f"{game.title} has no feature {quoted(key)}. {suggestion(key, names)}")
    return name


def read_weight(feature: str, value: object) -> float:
    """One weight, rounded to 0.01."""
    try:
        number = read_number(value)
        if abs(number) > MAX_WEIGHT:
            raise InputError(f"must be from -{MAX_WEIGHT} to {MAX_WEIGHT}, not {quoted(value)}")
    except InputError as error:
        raise WeightError(f"The weight of {feature!r} {error}.") from None
    return float(number.quantize(Decimal("0.01"), ROUND_HALF_UP)) + 0.0


def read_name(name: object) -> str:
    text = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(text) <= MAX_NAME_LENGTH or re.search("[\0-\x1f\ud800-\udfff]", text):
        raise WeightError(
            f"A weight set's name must be 1 to {MAX_NAME_LENGTH} printable characters."
        )
    return text


def _read_scale(game: Game[Any], scale: object) -> float:
    if scale is None:
        return game.scale
    try:
        number = read_number(scale)
        if not Decimal("0.01") <= number <= MAX_SCALE:
            raise InputError(f"must be from 0.01 to {MAX_SCALE}, not {quoted(scale)}")
    except InputError as error:
        raise WeightError(f"The scale {error}.") from None
    return float(number)


def presets(game: str) -> dict[str, Weights]:
    """The sets that come with a game. `default` is `hand-set` unless the game has a better one."""
    own = find_game(game).presets
    everything = {"default": own["hand-set"], **own, "zero": {}}
    return {name: Weights.of(game, values, name) for name, values in everything.items()}
