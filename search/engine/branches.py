"""The top of a search's tree, by the work spent on each branch."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from search.core.position import Position
from search.engine.board import Board, move_order, step
from search.notation.icicle import icicle

Effort = Counter[tuple[int, ...]]
"""For each line of moves from the root, the work spent there and not in a longer line."""


@dataclass(frozen=True)
class Branch:
    move: str
    """Empty for the root."""
    size: int
    """The nodes spent on this move and all below it or, in Monte Carlo search, its visits."""
    replies: list["Branch"] = field(default_factory=list)
    """In the order of `Board.legal_moves`, so that a picture of them keeps still as it grows."""

    def _repr_svg_(self) -> str:
        return icicle(self)


def top_of_tree(board: Board, effort: Mapping[tuple[int, ...], int]) -> Branch:
    def grow(at: Position, move: str, below: Mapping[tuple[int, ...], int]) -> Branch:
        lines: dict[int, dict[tuple[int, ...], int]] = {}
        for line, work in below.items():
            if line and work:
                lines.setdefault(line[0], {})[line[1:]] = work
        steps = ((*step(board.game, at, code), rest) for code, rest in lines.items())
        replies = [grow(after, text, rest) for text, after, rest in steps]
        replies.sort(key=lambda it: move_order(it.move))
        return Branch(move, sum(below.values()), replies)

    return grow(board.inner, "", effort)
