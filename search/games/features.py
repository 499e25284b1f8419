"""Features: what an evaluation counts. One function gives both a feature's value and its cells."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from search.native import Buffer, inline, popcount

MAX_FEATURES = 64
MAX_PAINTED = 16
WEIGHT_WORDS = MAX_FEATURES + 1 + 2 * MAX_PAINTED
"""Kernels get the weights, painted features last; then how many of those there are; then the
cells and the kind of piece of each."""


class Reading(NamedTuple):
    """How much of a feature one side has, and the cells that make it up."""

    amount: int
    cells: int


@inline
def count(cells: int) -> Reading:
    """The usual reading: one for each cell."""
    return Reading(popcount(cells), cells)


class View(Protocol):
    """A board as one side sees it."""

    def opposite(self) -> Self:
        """The same board as the other side sees it."""

    def pieces_of_kind(self, kind: int) -> int:
        """This side's pieces of one of the game's `piece_kinds`."""


@dataclass(frozen=True)
class Feature:
    """Its value is the side to move's reading minus the opponent's."""

    name: str
    title: str
    description: str
    read: Callable[[Any], Reading]
    is_costly: bool = False
    """Whether it pays to skip the feature when its weight is 0."""


class FeatureList(list[Feature]):
    """A game's features, in the order of their weights."""

    is_summed = False

    def add(
        self, title: str, description: str, is_costly: bool = False
    ) -> Callable[[Callable[[Any], Reading]], Feature]:
        """A decorator that makes a function a feature, under the function's name."""

        def register(read: Callable[[Any], Reading]) -> Feature:
            if self.is_summed:
                raise TypeError(
                    f"No search would count {read.__name__}; add it in the game's features.py"
                )
            self.append(Feature(read.__name__, title, description, inline(read), is_costly))
            return self[-1]

        return register


def weighted_sum(features: FeatureList) -> Callable[[View, Buffer], int]:
    """A function for kernels that adds up weight × feature.

    Kernels cannot loop over a list of functions, so this builds a tree of small functions, which
    the compiler flattens. Work that two features share is then done once.
    """
    features.is_summed = True

    def total(first: int, end: int) -> Callable[[View, View, Buffer], int]:
        if end - first > 1:
            middle = (first + end) // 2
            left, right = total(first, middle), total(middle, end)
            return _named(
                f"sum_{first}_{end}",
                lambda own, other, weights: left(own, other, weights) + right(own, other, weights),
            )
        read, is_cheap = features[first].read, not features[first].is_costly

        def term(own: View, other: View, weights: Buffer) -> int:
            if is_cheap or weights[first]:
                return weights[first] * (read(own).amount - read(other).amount)
            return 0

        return _named(f"term_{first}", term)

    everything, built_in = total(0, len(features)), len(features)

    @inline
    def evaluate(view: View, weights: Buffer) -> int:
        other = view.opposite()
        score = everything(view, other, weights)
        for number in range(weights[MAX_FEATURES]):
            cells, kind = (
                weights[MAX_FEATURES + 1 + 2 * number],
                weights[MAX_FEATURES + 2 + 2 * number],
            )
            lead = popcount(view.pieces_of_kind(kind) & cells) - popcount(
                other.pieces_of_kind(kind) & cells
            )
            score += weights[built_in + number] * lead
        return score

    return evaluate


def _named(
    name: str, function: Callable[[View, View, Buffer], int]
) -> Callable[[View, View, Buffer], int]:
    # Compiled code is linked by name, so each closure needs its own.
    function.__qualname__ = name
    return inline(function)
