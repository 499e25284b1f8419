"""Features: what an evaluation counts. One function gives both a feature's value and its cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from search.native import Buffer, inline, popcount

MAX_FEATURES = 64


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


@dataclass(frozen=True)
class Feature:
    """Its value is the side to move's reading minus the opponent's."""

    name: str
    title: str
    description: str
    read: Callable[[Any], Reading]


class FeatureList(list[Feature]):
    """A game's features, in the order of their weights."""

    def add(self, title: str, description: str) -> Callable[[Callable[[Any], Reading]], Feature]:
        """A decorator that makes a function a feature, under the function's name."""

        def register(read: Callable[[Any], Reading]) -> Feature:
            self.append(Feature(read.__name__, title, description, inline(read)))
            return self[-1]

        return register


def weighted_sum(features: Sequence[Feature]) -> Callable[[View, Buffer], int]:
    """A function for kernels that adds up weight × feature.

    Kernels cannot loop over a list of functions, so this builds a tree of small functions, which
    the compiler flattens. Work that two features share is then done once.
    """

    def total(first: int, end: int) -> Callable[[View, View, Buffer], int]:
        if end - first > 1:
            middle = (first + end) // 2
            left, right = total(first, middle), total(middle, end)
            return _named(
                f"sum_{first}_{end}",
                lambda own, other, weights: left(own, other, weights) + right(own, other, weights),
            )
        read = features[first].read
        return _named(
            f"term_{first}",
            lambda own, other, weights: weights[first] * (read(own).amount - read(other).amount),
        )

    everything = total(0, len(features))

    @inline
    def evaluate(view: View, weights: Buffer) -> int:
        return everything(view, view.opposite(), weights)

    return evaluate


def _named(
    name: str, function: Callable[[View, View, Buffer], int]
) -> Callable[[View, View, Buffer], int]:
    # Compiled code is linked by name, so each closure needs its own.
    function.__qualname__ = name
    return inline(function)
