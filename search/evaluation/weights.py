"""A checked set of weights for one game."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Self

from search.common.numbers import read_number
from search.core.errors import InputError, WeightError, quoted, suggestion
from search.core.evaluator import WeightedSum
from search.core.features import Feature
from search.core.game import find_game
from search.evaluation.painted import Painted, feature_name, read_painted

MAX_WEIGHT = 10_000
MAX_SCALE = 1_000_000
MAX_NAME_LENGTH = 80
HUNDREDTH = Decimal("0.01")


@dataclass(frozen=True)
class Weights:
    """Make one with `Weights.of`, which checks it. `values` has every feature, in order."""

    game: str
    name: str
    values: Mapping[str, float]
    scale: float
    painted: Mapping[str, Painted] = field(default_factory=dict)
    tables: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """While a learned feature is trained, its table in place of the shipped one."""

    @classmethod
    def of(
        cls,
        game: str,
        values: Mapping[Any, Any],
        name: str = "Custom",
        scale: object = None,
        features: object = None,
    ) -> Self:
        """`features` defines painted ones, as a weights file does."""
        rules = find_game(game)
        painted = read_painted(rules, features)
        whole = dict.fromkeys([*(feature.name for feature in rules.features), *painted], 0.0)
        seen = set()
        for key, value in values.items():
            feature = find_feature(whole, key)
            if feature in seen:
                raise WeightError(f"The weight of {feature!r} is given twice.")
            seen.add(feature)
            whole[feature] = read_weight(feature, value)
        given = None if scale is None else _read_within("The scale", scale, HUNDREDTH, MAX_SCALE)
        return cls(
            rules.name, read_name(name), whole, float(given) if given else rules.scale, painted
        )

    def changed(self, values: Mapping[str, Any], name: str | None = None) -> "Weights":
        """These weights with some replaced, or under another name."""
        merged = {
            **self.values,
            **{find_feature(self.values, key): it for key, it in values.items()},
        }
        features = {key: vars(it) for key, it in self.painted.items()}
        return Weights.of(
            self.game, merged, self.name if name is None else name, self.scale, features
        )

    def repainted(self, changes: Mapping[str, Any]) -> "Weights":
        """With painted features added, removed (by None) or redefined (by `{"instead": …}`)."""
        gone = {find_feature(self.painted, key) for key, it in changes.items() if it is None}
        features = {name: vars(it) for name, it in self.painted.items() if name not in gone}
        for key, it in changes.items():
            if isinstance(it, Mapping) and "instead" in it:
                features[find_feature(self.painted, key)] = it["instead"]
            elif it is not None:
                if (name := feature_name(key)) in self.painted.keys() - gone:
                    raise WeightError(f"There is already a feature called {name!r}.")
                features[key] = it
        values = {name: it for name, it in self.values.items() if name not in gone}
        return Weights.of(self.game, values, self.name, self.scale, features)

    def features(self) -> list[Feature]:
        """The game's own features, then the painted ones."""
        game = find_game(self.game)
        own = (replace(it, table=self.tables.get(it.name, it.table)) for it in game.features)
        return [*own, *(it.as_feature(game, name) for name, it in self.painted.items())]

    def evaluator(self, noise: float = 0, seed: int = 0) -> WeightedSum:
        """What a search is given. It may be used for as long as these weights are kept."""
        game = find_game(self.game)
        it = game.evaluator.new()
        it.scale, it.noise, it.noise_seed = round(100 * self.scale), round(100 * noise), seed
        it.painted_count = len(self.painted)
        for number, weight in enumerate(self.hundredths()):
            it.weights[number] = weight
        for number, feature in enumerate(game.features):
            if feature.table is not None:
                it.tables[number] = self.tables.get(feature.name, feature.table).ctypes.data
        for number, painted in enumerate(self.painted.values()):
            it.painted_cells[number], it.painted_kinds[number] = painted.kernel_words(game)
        return it

    def hundredths(self) -> list[int]:
        return [round(100 * value) for value in self.values.values()]

    def chance(self, score: float) -> float:
        """The expected result of a position with this score: 1 / (1 + exp(−score / scale))."""
        return (1 + math.tanh(score / self.scale / 2)) / 2


def find_feature(names: Collection[str], key: object) -> str:
    """The one of `names` that `key` means."""
    if feature_name(key) not in names:
        raise WeightError(f"There is no feature {quoted(key)}. {suggestion(key, names)}")
    return feature_name(key)


def read_weight(feature: str, value: object) -> float:
    """One weight, rounded to 0.01."""
    number = _read_within(f"The weight of {feature!r}", value, -MAX_WEIGHT, MAX_WEIGHT)
    return float(number.quantize(HUNDREDTH, ROUND_HALF_UP)) + 0.0


def read_name(name: object) -> str:
    text = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(text) <= MAX_NAME_LENGTH or re.search("[\0-\x1f\ud800-\udfff]", text):
        raise WeightError(
            f"A weight set's name must be 1 to {MAX_NAME_LENGTH} printable characters."
        )
    return text


def _read_within(what: str, value: object, low: Decimal | int, high: int) -> Decimal:
    try:
        if not low <= (number := read_number(value)) <= high:
            raise InputError(f"must be from {low} to {high}, not {quoted(value)}")
    except InputError as error:
        raise WeightError(f"{what} {error}.") from None
    return number


def presets(game: str) -> dict[str, Weights]:
    """The sets that come with a game. `default` is `hand-set` unless the game has a better one."""
    own = find_game(game).presets
    everything = {"default": own["hand-set"], **own, "zero": {}}
    return {name: Weights.of(game, values, name) for name, values in everything.items()}
