"""Monte Carlo tree search: judge moves by random games, and play more games after the good ones.

A node counts its visits N, and the wins W of the player who moved into it, a draw being half.
"""

import math
from typing import NamedTuple, Protocol

from search.algorithms.machinery.lookups import inverse_sqrt, ln
from search.algorithms.machinery.tree import (
    UNPROVEN,
    Node,
    Tree,
    TreeContext,
    add_children,
    children,
    points,
    prefetch_children,
    prove_from_children,
)
from search.core.position import LOST, Position
from search.native import inline, kernel, methods


@kernel
def mcts(policy: "Policy", root: Position, tree: Tree, context: TreeContext, rollouts: int) -> None:
    """Grow the tree until it has had `rollouts`, its root is proven or the budget is spent."""
    context.add_root(tree)
    while tree[0].visits < rollouts and tree[0].proven == UNPROVEN and not context.interrupted:
        position, ply = select(policy, root, tree, context)
        position, ply = expand(policy, position, ply, tree, context)
        context.count_descent(ply)
        result = simulate(policy, position, ply, tree, context)
        back_up(result, ply, tree, context)


@inline
def select(
    policy: "Policy", position: Position, tree: Tree, context: TreeContext
) -> tuple[Position, int]:
    """1. From the root to a leaf, take the child that scores highest, as by UCB1."""
    node, ply = tree[0], 0
    while node.child_count and node.proven == UNPROVEN:
        child = select_child(policy, node, tree)
        position = context.step_to(child, position, ply, tree)
        node, ply = tree[child], ply + 1
    return position, ply


@inline
def select_child(policy: "Policy", parent: Node, tree: Tree) -> int:
    """A move that is proven to lose is never worth another rollout."""
    best, best_score, parent_visits = parent.first_child, -math.inf, max(parent.visits, 1)
    for child in children(parent):
        prefetch_children(tree, tree[child], parent_visits)
        score = policy.selection_score(tree[child], parent_visits)
        if score > best_score and tree[child].proven != LOST:
            best, best_score = child, score
            if score == math.inf:
                break
    return best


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
            return context.step_to(select_child(policy, leaf, tree), position, ply, tree), ply + 1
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
def back_up(result: float, ply: int, tree: Tree, context: TreeContext) -> None:
    """4. Count the result at each node on the way back. One player's win is the other's loss."""
    is_child_proven = False
    while ply >= 0:
        node = tree[context.trail[ply]]
        if is_child_proven:
            prove_from_children(tree, node)
        node.add_result(result)
        ply, result, is_child_proven = ply - 1, 1 - result, node.proven != UNPROVEN


@inline
def ucb1(win_rate: float, visits: int, parent_visits: int, c: float) -> float:
    """W/N + C·√(ln N_parent / N). A move that was never tried comes first."""
    bonus = c * math.sqrt(ln(parent_visits))  # All children share it, so it is worked out once.
    return win_rate + bonus * inverse_sqrt(visits) if visits else math.inf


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
        return ucb1(child.win_rate, child.visits, parent_visits, self.exploration)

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
