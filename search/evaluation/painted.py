"""Painted features: the user picks cells and a kind of piece, and the feature counts those."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from search.core.errors import WeightError, quoted
from search.core.features import MAX_PAINTED, Feature, count
from search.core.game import Game

_NAME = re.compile(r"\w{1,40}")
_ANY = ("stone", "stones", "piece", "all")


@dataclass(frozen=True)
class Painted:
    """The cells are the first player's. A game may turn them round for the second."""

    cells: tuple[int, ...]
    piece: str

    def kernel_words(self, game: Game[Any]) -> tuple[int, int]:
        mask = sum(_bits(game)[cell] for cell in self.cells)
        return mask, list(game.piece_kinds).index(self.piece)

    def as_feature(self, game: Game[Any], name: str) -> Feature:
        mask, kind = self.kernel_words(game)
        cells = "cells" if self.cells[1:] else "cell"
        sentence = f"{game.piece_kinds[self.piece]} on the {len(self.cells)} painted {cells}."
        title = name.replace("_", " ").capitalize()
        return Feature(name, title, sentence, lambda view: count(view.pieces_of_kind(kind) & mask))


@functools.cache
def _bits(game: Game[Any]) -> dict[int, int]:
    start, _ = game.notation.read_position("")
    return {cell: 1 << bit for bit in range(63) for cell in game.notation.cells(start, 1 << bit)}


def feature_name(key: object) -> str:
    """The standard form of a name, whatever its letter case, spaces or dashes."""
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


def read_painted(game: Game[Any], definitions: object) -> dict[str, Painted]:
    if definitions is None:
        return {}
    if not isinstance(definitions, Mapping) or len(definitions) > MAX_PAINTED:
        raise WeightError(f"features must map up to {MAX_PAINTED} names to their cells and piece.")
    painted: dict[str, Painted] = {}
    for key, definition in definitions.items():
        name = feature_name(key)
        if not _NAME.fullmatch(name):
            raise WeightError(
                f"A feature's name has 1 to 40 letters, digits or spaces, unlike {quoted(key)}."
            )
        if name in painted or any(name == feature.name for feature in game.features):
            raise WeightError(f"There is already a feature called {name!r}.")
        painted[name] = _read_one(game, name, definition)
    return painted


def _read_one(game: Game[Any], name: str, definition: object) -> Painted:
    if not isinstance(definition, Mapping) or not set(definition) <= {"cells", "piece"}:
        raise WeightError(f'The feature {name!r} must be like {{"cells": [1, 2], "piece": "any"}}.')
    numbers = set(map(str, _bits(game)))
    cells = given if isinstance(given := definition.get("cells"), list | tuple) else ()
    if not cells or any(str(it).strip() not in numbers for it in cells):
        raise WeightError(
            f"The cells of {name!r} must be one or more numbers from 1 to {len(numbers)}."
        )
    piece = str(definition.get("piece", "any")).strip().lower()
    kinds = {word.lower(): words[0] for words in game.piece_kinds.items() for word in words}
    kinds |= dict.fromkeys(_ANY, "any")
    if piece not in kinds:
        raise WeightError(
            f"The piece of {name!r} must be {' or '.join(game.piece_kinds)}, not {quoted(piece)}."
        )
    return Painted(tuple(sorted({int(it) for it in cells})), kinds[piece])
