"""A tree as an SVG picture, for a notebook: each branch is a bar, as wide as its share."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Protocol

WIDTH, ROW = 720, 36
LETTER_WIDTH = 8
_SHADES = ("#b9cbe2", "#cfdcec", "#e6edf5")


class TreeNode(Protocol):
    @property
    def move(self) -> str: ...
    @property
    def size(self) -> int: ...
    @property
    def replies(self) -> Sequence["TreeNode"]: ...


def icicle(root: TreeNode) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{ROW * _height(root)}"'
        ' role="img" font-family="monospace" font-size="13" text-anchor="middle">'
        f"{''.join(_bars(root, [], 0, WIDTH))}</svg>"
    )


def _height(node: TreeNode) -> int:
    return 1 + max(map(_height, node.replies), default=0)


def _bars(node: TreeNode, line: list[str], left: float, width: float) -> Iterator[str]:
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
