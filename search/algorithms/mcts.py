"""Monte Carlo tree search with UCT: judge moves by random games, and play more of the good ones."""

import math
from typing import Annotated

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
from search.native import Buffer, Shape, inline, kernel, scramble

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
    last_result: int
    playout_length: int
    playout: Annotated[Buffer, Shape(PLAYOUT_KEPT)]

    def random_below(self, limit: int) -> int:
        self.random_state += 1
        return (scramble(self.random_state) & 0xFFFFFFFF) * limit >> 32


@kernel
def grow(root: Position, tree: Tree, growth: Growth, rollouts: int) -> None:
    """Go on until there are `rollouts` in all, the root is proven or the budget is spent."""
    if growth.tree_size == 0:
        growth.arrive(root, 0)
        tree[0].begin(0)
        growth.tree_size = 1
    while growth.rollouts < rollouts and tree[0].proven == UNPROVEN and not growth.interrupted:
        rollout(root, tree, growth)


@inline
def rollout(position: Position, tree: Tree, growth: Growth) -> None:
    # 1. Select: follow UCT down to a node that is new or has no children yet.
    node, ply = tree[0], 0
    while node.proven == UNPROVEN and (node.visits or ply == 0):
        # 2. Expand: a node gets its children when a rollout first goes through it.
        if node.child_count == 0:
            expand(position, ply, node, tree, growth)
            if node.child_count == 0 or node.proven != UNPROVEN:
                break
        ply += 1
        growth.trail[ply] = select_child(tree, node, growth.exploration)
        node = tree[growth.trail[ply]]
        position = position.play(node.move)
        growth.arrive(position, ply)
    growth.spend(ply)

    # 3. Simulate: finish the game at random, unless its result is known.
    growth.playout_length = 0
    result = simulate(position, growth) if node.proven == UNPROVEN else node.proven

    # 4. Back up.
    back_up(result, ply, tree, growth)
    growth.rollouts += 1
    growth.leaf_ply, growth.last_result = ply, result
    growth.deepest = max(growth.deepest, ply)


@inline
def select_child(tree: Tree, parent: Node, exploration: float) -> int:
    """The child with the highest W/N + C·√(ln N_parent / N). One never visited comes first."""
    curiosity = exploration * math.sqrt(math.log(max(parent.visits, 1)))
    best, best_value = 0, -math.inf
    for child in children(parent):
        value = tree[child].average + curiosity * tree[child].uncertainty
        if value > best_value:
            best, best_value = child, value
    return best


@inline
def expand(position: Position, ply: int, node: Node, tree: Tree, growth: Growth) -> None:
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
def back_up(result: int, leaf_ply: int, tree: Tree, growth: Growth) -> None:
    """Count `result` at every node of the trail. One player's win is the other's loss."""
    for ply in range(leaf_ply, -1, -1):
        node = tree[growth.trail[ply]]
        if ply < leaf_ply and tree[growth.trail[ply + 1]].proven != UNPROVEN:
            prove_from_children(tree, node)
        node.add_result(result)
        result = WON - result
