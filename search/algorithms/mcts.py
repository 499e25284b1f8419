"""Monte Carlo tree search with UCT: judge moves by random games, and play more of the good ones."""

import math
from typing import Annotated, Any, NamedTuple, Protocol

import numpy as np

from search.algorithms.network import MAX_UNITS
from search.algorithms.path import Path
from search.algorithms.scores import MAX_PLY
from search.algorithms.tree import (
    DRAWN,
    LOST,
    UNPROVEN,
    WON,
    Node,
    Tree,
    children,
    prove_from_children,
)
from search.games.protocol import MAX_MOVES, Position
from search.native import Buffer, Shape, inline, kernel, methods, scramble

PLAYOUT_KEPT = 1024


class Growth(Path):
    """The state of one Monte Carlo search, apart from its tree."""

    exploration: float
    random_state: int
    rollouts: int
    tree_size: int
    deepest: int
    trail: Annotated[Buffer, Shape(MAX_PLY + 1)]
    """The node at each ply of the current rollout."""
    # The rest of the latest rollout, for the lab to show.
    leaf_ply: int
    last_result: float
    playout_length: int
    playout: Annotated[Buffer, Shape(PLAYOUT_KEPT)]
    # A network's latest thought, when one guides the search.
    lower: Annotated[Any, Shape(MAX_UNITS, of=np.float32)]
    upper: Annotated[Any, Shape(MAX_UNITS, of=np.float32)]
    instinct: float

    def random_below(self, limit: int) -> int:
        self.random_state += 1
        return (scramble(self.random_state) & 0xFFFFFFFF) * limit >> 32


class Guide(Protocol):
    """What tells one kind of Monte Carlo search from another.

    Selection takes the child with the highest W/N + C · curiosity · novelty.
    """

    def curiosity(self, parent_visits: int) -> float: ...

    def novelty(self, node: Node) -> float: ...

    def greet_children(self, position: Position, node: Node, tree: Tree, growth: Growth) -> None:
        """Called when `node` has just been given its children."""

    def estimate(
        self, position: Position, ply: int, node: Node, tree: Tree, growth: Growth
    ) -> float:
        """A leaf's worth in half points, to the player who moved into it."""


@methods
class Uct(NamedTuple):
    """W/N + C·√(ln N_parent / N), with moves never tried first, and a random game at each leaf."""

    unused: int = 0

    def curiosity(self, parent_visits: int) -> float:
        return math.sqrt(math.log(parent_visits))

    def novelty(self, node: Node) -> float:
        return 1 / math.sqrt(node.visits)

    def greet_children(self, position: Position, node: Node, tree: Tree, growth: Growth) -> None:
        pass

    def estimate(
        self, position: Position, ply: int, node: Node, tree: Tree, growth: Growth
    ) -> float:
        return float(simulate(position, growth))


@kernel
def grow(guide: Guide, root: Position, tree: Tree, growth: Growth, rollouts: int) -> None:
    """Go on until there are `rollouts` in all, the root is proven or the budget is spent."""
    if growth.tree_size == 0:
        growth.arrive(root, 0)
        tree[0].begin(0)
        growth.tree_size = 1
    while growth.rollouts < rollouts and tree[0].proven == UNPROVEN and not growth.interrupted:
        rollout(guide, root, tree, growth)


@inline
def rollout(guide: Guide, position: Position, tree: Tree, growth: Growth) -> None:
    # 1. Select: go down to a node that is new or has no children yet.
    node, ply = tree[0], 0
    while node.proven == UNPROVEN and (node.visits or ply == 0):
        # 2. Expand: a node gets its children when a rollout first goes through it.
        if node.child_count == 0:
            expand(guide, position, ply, node, tree, growth)
            if node.child_count == 0 or node.proven != UNPROVEN:
                break
        ply += 1
        growth.trail[ply] = select_child(guide, tree, node, growth.exploration)
        node = tree[growth.trail[ply]]
        position = position.play(node.move)
        growth.arrive(position, ply)
    growth.spend(ply)

    # 3. Simulate: guess at the result, unless it is known.
    growth.playout_length = 0
    is_known = node.proven != UNPROVEN
    result = float(node.proven) if is_known else guide.estimate(position, ply, node, tree, growth)

    # 4. Back up.
    back_up(guide, result, ply, tree, growth)
    growth.rollouts += 1
    growth.leaf_ply, growth.last_result = ply, result
    growth.deepest = max(growth.deepest, ply)


@inline
def select_child(guide: Guide, tree: Tree, parent: Node, exploration: float) -> int:
    curiosity = exploration * guide.curiosity(max(parent.visits, 1))
    best, best_value = 0, -math.inf
    for child in children(parent):
        value = tree[child].average + curiosity * tree[child].uncertainty
        if value > best_value:
            best, best_value = child, value
    return best


@inline
def expand(
    guide: Guide, position: Position, ply: int, node: Node, tree: Tree, growth: Growth
) -> None:
    """Give `node` a child for each move. In a full tree it stays a leaf, and rollouts go on."""
    if growth.tree_size + MAX_MOVES > len(tree) or ply == MAX_PLY:
        return
    node.first_child = growth.tree_size
    ends_a_game = False
    for move in growth.moves(position, ply):
        child, after = tree[growth.tree_size], position.play(move)
        child.begin(move)
        growth.arrive(after, ply + 1)
        if growth.is_finished(after, ply + 1):
            child.prove(WON if after.is_lost() else DRAWN, 0)
            ends_a_game = True
        growth.tree_size += 1
    node.child_count = growth.tree_size - node.first_child
    guide.greet_children(position, node, tree, growth)
    if ends_a_game:
        prove_from_children(tree, node)


@inline
def simulate(position: Position, growth: Growth) -> int:
    """The result of random play, for the player who moved into `position`."""
    mover, plies = 1 - position.side_to_move(), 0
    while not (position.is_lost() or position.is_drawn()):
        moves = growth.moves(position, 0)
        move = growth.playout[plies & PLAYOUT_KEPT - 1] = moves[growth.random_below(len(moves))]
        position = position.play(move)
        plies += 1
    growth.playout_length = plies * (plies <= PLAYOUT_KEPT)
    growth.spend(plies)
    if not position.is_lost():
        return DRAWN
    return LOST if position.side_to_move() == mover else WON


@inline
def back_up(guide: Guide, result: float, leaf_ply: int, tree: Tree, growth: Growth) -> None:
    """Count `result` at every node of the trail. One player's win is the other's loss."""
    for ply in range(leaf_ply, -1, -1):
        node = tree[growth.trail[ply]]
        if ply < leaf_ply and tree[growth.trail[ply + 1]].proven != UNPROVEN:
            prove_from_children(tree, node)
        node.add_result(result)
        node.uncertainty = guide.novelty(node)
        result = WON - result
