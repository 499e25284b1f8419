"""The tree that Monte Carlo search grows, in an array of fixed size. Node 0 is the root.

A node's figures belong to the player who made the move into it. Its children lie side by side.
"""

from typing import Annotated, Any

import numpy as np

from search.algorithms.machinery.lookups import TABLE_SIZE
from search.algorithms.machinery.network import MAX_UNITS
from search.algorithms.machinery.path import Path
from search.core.budget import Budget
from search.core.position import LOST, MAX_MOVES, WON, P, Position
from search.core.scores import MAX_PLY
from search.native import Array, Buffer, Record, Shape, inline, kernel, next_random, prefetch

UNPROVEN = 2
"""In place of LOST, DRAWN or WON."""


@inline
def points(result: int) -> float:
    return (result + 1) / 2


class Node(Record):
    move: int
    visits: int
    wins: float
    win_rate: Annotated[float, Shape(of=np.float32)]
    """W/N or, once proven, the result's points."""
    prior: Annotated[float, Shape(of=np.float32)]
    first_child: Annotated[int, Shape(of=np.uint32)]
    child_count: Annotated[int, Shape(of=np.uint16)]
    proven: Annotated[int, Shape(of=np.int8)]
    plies: Annotated[int, Shape(of=np.uint8)]
    """Once proven, the length of the forced line that follows."""

    def begin(self, move: int) -> None:
        self.move, self.visits, self.wins, self.win_rate, self.prior = move, 0, 0, 0.5, 0
        # Even a leaf's `first_child` is prefetched, so it must not be an earlier search's.
        self.first_child, self.child_count, self.proven, self.plies = 0, 0, UNPROVEN, 0

    def add_result(self, result: float) -> None:
        self.visits += 1
        self.wins += result
        if self.proven == UNPROVEN:
            self.win_rate = self.wins / self.visits

    def prove(self, result: int, plies: int) -> None:
        self.proven, self.plies, self.win_rate = result, plies, points(result)


Tree = Array[Node]


class TreeContext(Path, Budget):
    """All that a Monte Carlo search keeps, apart from its tree."""

    random_state: int
    tree_size: int
    deepest: int
    trail: Annotated[Buffer, Shape(MAX_PLY + 1, of=np.uint32)]
    """The node at each ply of the current rollout."""
    # Room for a network's two hidden layers.
    lower: Annotated[Any, Shape(MAX_UNITS, of=np.float32)]
    upper: Annotated[Any, Shape(MAX_UNITS, of=np.float32)]

    def add_root(self, tree: Tree) -> None:
        """Give an empty tree its root."""
        if self.tree_size == 0:
            tree[0].begin(0)
            self.tree_size = 1

    def step_to(self, child: int, position: P, ply: int, tree: Tree) -> P:
        """Take the rollout from `position`, which is at `ply`, to one of its children."""
        after = position.play(tree[child].move)
        if after.reversible_plies():  # Otherwise `position` cannot come again, and needs no key.
            self.arrive(position, ply)
        self.trail[ply + 1] = child
        return after

    def count_descent(self, plies: int) -> None:
        self.deepest = max(self.deepest, plies)
        self.spend(plies)

    def random_bits(self) -> int:
        """A random number below 2³²."""
        self.random_state = next_random(self.random_state)
        return self.random_state >> 32 & 0xFFFFFFFF

    def random_below(self, limit: int) -> int:
        return self.random_bits() * limit >> 32

    def random_move(self, position: Position) -> int:
        move = 0
        while not move:
            move = position.pick_move(self.random_bits(), self.move_lists[0])
        return move


def room_for(rollouts: int, width: int) -> int:
    """A size of tree that `rollouts` cannot fill, if no node has more than `width` children."""
    return (rollouts + 1) * width + MAX_MOVES


@inline
def add_children(
    position: Position, ply: int, node: Node, tree: Tree, context: TreeContext
) -> None:
    """Give `node` a child for each move. In a full tree it stays a leaf, and rollouts go on."""
    if context.tree_size + MAX_MOVES > len(tree) or ply == MAX_PLY:
        return
    node.first_child = context.tree_size
    ends_a_game = False
    for move in context.moves(position, ply):
        child, after = tree[context.tree_size], position.play(move)
        child.begin(move)
        if after.reversible_plies():
            context.arrive(after, ply + 1)
        if context.is_finished(after, ply + 1):
            child.prove(-after.result(), 0)
            ends_a_game = True
        context.tree_size += 1
    node.child_count = context.tree_size - node.first_child
    if ends_a_game:
        prove_from_children(tree, node)


@inline
def children(node: Node) -> range:
    return range(node.first_child, node.first_child + node.child_count)


@inline
def prefetch_children(tree: Tree, node: Node, parent_visits: int) -> None:
    """Start fetching the first few from memory. In a large tree, much of selection is that wait."""
    # The top of the tree is in the cache already. `ln` makes the same test, so this one is free.
    if parent_visits < TABLE_SIZE:
        prefetch(tree, node.first_child)
        prefetch(tree, node.first_child + 2)
        prefetch(tree, node.first_child + 4)


@inline
def prove_from_children(tree: Tree, node: Node) -> None:
    """MCTS-Solver: one winning reply settles a node, and so does knowing every reply."""
    result, plies, is_known = LOST, 0, True  # Of the best proven reply so far.
    for child in children(node):
        reply = tree[child]
        is_better = reply.plies < plies if result == WON else reply.plies > plies
        if reply.proven == UNPROVEN:
            is_known = False
        elif reply.proven > result or (reply.proven == result and is_better):
            result, plies = reply.proven, reply.plies
    if result == WON or is_known:
        node.prove(-result, plies + 1)


@inline
def preference(node: Node) -> tuple[int, int, float]:
    """Sorts moves for play: the quickest proven win, the most visited, the slowest proven loss."""
    if node.proven == WON:
        return 1, MAX_PLY - node.plies, node.visits
    if node.proven == LOST:
        return -1, node.plies, node.visits
    return 0, node.visits, node.wins + node.prior


@kernel
def best_child(tree: Tree, node: Node) -> int:
    best = node.first_child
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
