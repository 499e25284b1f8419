"""How a game talks about its moves. A game's `words` module makes one `Words`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Point(NamedTuple):
    """Something said of a line of play, and how many of its plies it takes to show it."""

    words: str
    plies: int


@dataclass(frozen=True)
class Words:
    """A sentence is for a watcher, so it names the players. It has no full stop."""

    tactic: Callable[[Any, int], str | None] = lambda board, move: None
    """What a move from a `Board` does, if anything. It must hold against every defence."""
    plan: Callable[[Any, Sequence[int]], str | None] = lambda board, line: None
    """What a search's best line comes to, if anything, worded as no more than expected."""
    slip: Callable[[Any, Sequence[int]], Point | None] = lambda board, line: None
    """What is plainly wrong with the first move of a line, whose other moves are the best."""
    coup: Callable[[Any, Sequence[int]], Point | None] = lambda board, line: None
    """The winning tactic of the side that begins a best line, to follow `Allows` or `Misses`."""
    opening: Callable[[Any], str | None] = lambda board: None
    """The name of the opening that has reached just this `Board`, if it has one."""
    move: str = "{}"
    """A move's text, as it stands in a sentence."""
    features: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """How to say that a side has more of a feature, and less. Any other goes by its title."""
    upgrades: Mapping[str, str] = field(default_factory=dict)
    """A feature that counts promoted pieces, and the one whose wording is to include them."""
    unit: str | None = None
    """What to call pieces, if a lead is counted in them and not in percent. It needs `arrange`."""
    material: Mapping[str, float] = field(default_factory=dict)
    """Where pieces are captured, the weights that count 100 for each piece and nothing else."""


def counted(things: str) -> tuple[str, str]:
    return f"more {things}", f"fewer {things}"


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def listed(items: Sequence[object]) -> str:
    """`2`, `2 and 5`, or `2, 5 and 6`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def in_moves(plies: int) -> str:
    """The turns that the side to move has in so many plies."""
    return "1 move" if plies <= 2 else f"{(plies + 1) // 2:,} moves"


def how_long(game: Any, plies: int) -> str:
    """In a user's own `Game` the turns need not alternate, so its plies are left as they are."""
    if not game.is_own:
        return in_moves(plies)
    return "1 ply" if plies == 1 else f"{plies:,} plies"
