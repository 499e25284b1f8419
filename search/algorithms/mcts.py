"""Monte Carlo tree search: judge moves by random games, and play more games after the good ones.

A node counts its visits N, and the wins W of the player who moved into it, a draw being half.
"""

import math
from typing import NamedTuple, Protocol

from search.algorithms.machinery.logarithm import sqrt_log
from search.algorithms.machinery.tree import (
    UNPROVEN,
    Node,
    Tree,
    TreeContext,
    add_children,
    children,
    points,
    prove_from_children,
    set_favorite,
)
from search.core.position import Position
from search.native import inline, kernel, methods

TINY = 1e-30
"""Keeps the score of a move that was never tried at ∞ where C or ln N_parent is 0."""


@kernel
def mcts(policy: "Policy", root: Position, tree: Tree, context: TreeContext, rollouts: int) -> None:
    """Grow the tree until it has had `rollouts`, its root is proven or the budget is spent."""
    context.plant(tree)
    while tree[0].visits < rollouts and tree[0].proven == UNPROVEN and not context.interrupted:
        position, ply = select(policy, root, tree, context)
        position, ply = expand(policy, position, ply, tree, context)
        context.count_descent(ply)
        result = simulate(policy, position, ply, tree, context)
        back_up(policy, result, ply, tree, context)


@inline
def select(
    policy: "Policy", position: Position, tree: Tree, context: TreeContext
) -> tuple[Position, int]:
    """1. From the root to a leaf, take each node's favorite: its `most_promising` child."""
    node, ply = tree[0], 0
    while node.child_count and node.proven == UNPROVEN:
        position = context.step_to(node.favorite, position, ply, tree)
        node, ply = tree[node.favorite], ply + 1
    return position, ply


@inline
def expand(
    policy: "Policy", position: Position, ply: int, tree: Tree, context: TreeContext
) -> tuple[Position, int]:
    """2. A leaf that has had its own playout gets a child for each move. Go on to one of them."""
    leaf = tree[context.trail[ply]]
    if leaf.proven == UNPROVEN and (leaf.visits or ply == 0):
        add_children(position, ply, leaf, tree, context)
        policy.set_priors(position, leaf, tree, context)
        if leaf.child_count and leaf.proven == UNPROVEN:
            leaf.favorite = most_promising(policy, leaf, tree)
            return context.step_to(leaf.favorite, position, ply, tree), ply + 1
    return position, ply


@inline
def simulate(
    policy: "Policy", position: Position, ply: int, tree: Tree, context: TreeContext
) -> float:
    """3. The points that the player who moved into the leaf gets from it: 0, ½, 1 or a guess."""
    leaf = tree[context.trail[ply]]
    if leaf.proven != UNPROVEN:
        return points(leaf.proven)
    return policy.estimate(position, ply, leaf, tree, context)


@inline
def back_up(policy: "Policy", result: float, ply: int, tree: Tree, context: TreeContext) -> None:
    """4. Count the result at each node on the way back. One player's win is the other's loss."""
    is_child_proven = False
    while ply >= 0:
        node = tree[context.trail[ply]]
        if is_child_proven:
            prove_from_children(tree, node)
        node.add_result(result)
        if node.child_count:
            # No score changes before the next visit, which is quicker if the choice is ready.
            set_favorite(tree, node, most_promising(policy, node, tree))
        ply, result, is_child_proven = ply - 1, 1 - result, node.proven != UNPROVEN


@inline
def most_promising(policy: "Policy", parent: Node, tree: Tree) -> int:
    best, best_score, parent_visits = parent.first_child, -math.inf, max(parent.visits, 1)
    for child in children(parent):
        score = policy.selection_score(tree[child], parent_visits)
        if score > best_score:
            best, best_score = child, score
    return best


class Policy(Protocol):
    """What tells one Monte Carlo search from another: how it selects, and how it values a leaf."""

    def selection_score(self, child: Node, parent_visits: int) -> float: ...

    def set_priors(self, position: Position, node: Node, tree: Tree, context: TreeContext) -> None:
        """Called when `node` has just been expanded."""

    def estimate(
        self, position: Position, ply: int, leaf: Node, tree: Tree, context: TreeContext
    ) -> float: ...


@methods
class Uct(NamedTuple):
    """The usual policy: UCB1 in the tree, and a random playout from each new leaf."""

    exploration: float

    def selection_score(self, child: Node, parent_visits: int) -> float:
        """UCB1: W/N + C·√(ln N_parent / N). A move that was never tried comes first."""
        # Each node keeps W/N and 1/√N ready, since it is compared far more often than visited.
        c = self.exploration
        return child.win_rate + (c * sqrt_log(parent_visits) + TINY) * child.one_over_sqrt_visits

    def set_priors(self, position: Position, node: Node, tree: Tree, context: TreeContext) -> None:
        pass

    def estimate(
        self, position: Position, ply: int, leaf: Node, tree: Tree, context: TreeContext
    ) -> float:
        return playout(position, context)


@inline
def playout(position: Position, context: TreeContext) -> float:
    """Play random moves to the end. The points are for the player who moved into `position`."""
    opponent, plies = position.side_to_move(), 0
    while not position.has_ended():
        position = position.play(context.random_move(position))
        plies += 1
    context.spend(plies)
    return points(-position.result() if position.side_to_move() == opponent else position.result())
