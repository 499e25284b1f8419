"""The top of a search's tree, by the work spent on each branch."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from search.core.position import Position
from search.engine.board import Board, move_order, step

WIDTH, ROW = 720, 36
LETTER_WIDTH = 8
_SHADES = ("#b9cbe2", "#cfdcec", "#e6edf5")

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
        """An icicle chart, for a notebook: each branch is a bar, as wide as its share."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
            f'height="{ROW * _height(self)}" role="img" '
            'font-family="monospace" font-size="13" text-anchor="middle">'
            f"{''.join(_bars(self, [], 0, WIDTH))}</svg>"
        )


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


def _height(node: Branch) -> int:
    return 1 + max(map(_height, node.replies), default=0)


def _bars(node: Branch, line: list[str], left: float, width: float) -> Iterator[str]:
    top, name = ROW * len(line), node.move or "all"
    labels = (f"{name}: {node.size:,}", name, "")
    label = next(it for it in labels if LETTER_WIDTH * len(it) <= width)
    yield (
        f"<g><title>{escape(' '.join(line) or name)}: {node.size:,}</title>"
        f'<rect x="{left:.1f}" y="{top}" width="{width:.1f}" height="{ROW}" stroke="#fff"'
        f' fill="{_SHADES[min(len(line), len(_SHADES) - 1)]}"/>'
        f'<text x="{left + width / 2:.1f}" y="{top + 22}" fill="#222">{escape(label)}</text></g>'
    )
    for reply in node.replies:
        share = width * reply.size / max(node.size, 1)
        yield from _bars(reply, [*line, reply.move], left, share)
        left += share
