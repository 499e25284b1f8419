"""What the coach knows of one game. The game's `words` module makes one `Coaching`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from search.core.game import Game, Part
from search.engine.board import Board

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Point(NamedTuple):
    """Something said of a line of play, and how many of its plies it takes to show it."""

    words: str
    plies: int


@dataclass(frozen=True)
class Coaching:
    """A sentence is for a watcher, so it names the players. It has no full stop."""

    tactic: Callable[[Board, int], str | None] = lambda board, move: None
    """What a move from a `Board` does, if anything. It must hold against every defence."""
    plan: Callable[[Board, Sequence[int]], str | None] = lambda board, line: None
    """What a search's best line comes to, if anything, worded as no more than expected."""
    slip: Callable[[Board, Sequence[int]], Point | None] = lambda board, line: None
    """What is plainly wrong with the first move of a line, whose other moves are the best."""
    coup: Callable[[Board, Sequence[int]], Point | None] = lambda board, line: None
    """The winning tactic of the side that begins a best line, to follow `Allows` or `Misses`."""
    opening: Callable[[Board], str | None] = lambda board: None
    """The name of the opening that has reached just this `Board`, if it has one."""
    move: str = "{}"
    """A move's text, as it stands in a sentence."""
    features: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """How to say that a side has more of a feature, and less. Any other goes by its title."""
    upgrades: Mapping[str, str] = field(default_factory=dict)
    """A feature that counts promoted pieces, and the one whose wording is to include them."""
    unit: str | None = None
    """What to call pieces, if a lead is counted in them and not in percent. It needs a `SETUP`."""
    material: Mapping[str, float] = field(default_factory=dict)
    """Where pieces are captured, the weights that count 100 for each piece and nothing else."""
    review_nodes: int = 1_200_000
    draw_margin: float = 0
    """The score of a strong search from which strong play wins half of the time."""
    result_scale: float | None = None
    """Each such step beyond the margin multiplies the odds of a win by e. Usually `scale`."""


COACHING = Part[Coaching]("coach")


def coaching(game: Game[Any]) -> Coaching:
    return COACHING.of(game) or Coaching()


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


def how_long(game: Game[Any], plies: int) -> str:
    """In a user's own `Game` the turns need not alternate, so its plies are left as they are."""
    if game.is_builtin:
        return in_moves(plies)
    return "1 ply" if plies == 1 else f"{plies:,} plies"
