"""The tree that Monte Carlo search grows, in an array of fixed size. Node 0 is the root.

A node's figures belong to the player who made the move into it. Its children lie side by side.
"""

from typing import Annotated

import numpy as np

from search.native import Array, Buffer, Record, Shape, inline, kernel

# A result, in half points. The other player's result is WON minus this.
LOST, DRAWN, WON = 0, 1, 2
UNPROVEN = -1

_TRY_FIRST, _NEVER_TRY = 1e30, -1e30


class Node(Record):
    move: int
    visits: int
    half_points: float
    # The two terms of selection that depend on this node alone, kept ready for `select_child`.
    average: Annotated[float, Shape(of=np.float32)]
    uncertainty: Annotated[float, Shape(of=np.float32)]
    prior: Annotated[float, Shape(of=np.float32)]
    first_child: Annotated[int, Shape(of=np.int32)]
    child_count: Annotated[int, Shape(of=np.uint8)]
    proven: Annotated[int, Shape(of=np.int8)]
    plies: Annotated[int, Shape(of=np.int16)]
    """Once proven, the length of the forced line that follows."""

    def begin(self, move: int) -> None:
        self.move, self.visits, self.half_points = move, 0, 0
        self.average, self.uncertainty, self.prior = _TRY_FIRST, 0, 0
        self.child_count, self.proven, self.plies = 0, UNPROVEN, 0

    def add_result(self, half_points: float) -> None:
        self.visits += 1
        self.half_points += half_points
        if self.proven == UNPROVEN:
            self.average = self.half_points / (WON * self.visits)

    def prove(self, result: int, plies: int) -> None:
        self.proven, self.plies = result, plies
        if result == LOST:
            self.average = _NEVER_TRY
        elif self.visits:
            self.average = result / WON


Tree = Array[Node]


@inline
def children(node: Node) -> range:
    return range(node.first_child, node.first_child + node.child_count)


@inline
def prove_from_children(tree: Tree, node: Node) -> None:
    """MCTS-Solver: one winning reply settles a node, and so does knowing every reply."""
    reply = tree[best_child(tree, node)]
    is_known = True
    for child in children(node):
        is_known &= tree[child].proven != UNPROVEN
    if reply.proven == WON or is_known:
        node.prove(WON - reply.proven, reply.plies + 1)


@inline
def preference(node: Node) -> tuple[int, int, float]:
    """Sorts moves for play: the quickest proven win, the most visited, the slowest proven loss."""
    if node.proven == WON:
        return 1, -int(node.plies), float(node.visits)
    if node.proven == LOST:
        return -1, int(node.plies), float(node.visits)
    return 0, node.visits, node.half_points + node.prior


@kernel
def best_child(tree: Tree, node: Node) -> int:
    best = int(node.first_child)
    for child in children(node):
        if preference(tree[child]) > preference(tree[best]):
            best = child
    return best


@kernel
def best_line(tree: Tree, start: int, line: Buffer) -> int:
    """Write the move into `start` and the best replies after it, and return how many."""
    node = tree[start]
    line[0], length = node.move, 1
    while node.child_count:
        node = tree[best_child(tree, node)]
        line[length] = node.move
        length += 1
    return length
