"""PUCT, as in AlphaGo Zero: the Monte Carlo search of `mcts.py`, with a network in place of chance.

The network's prior P for each move steers selection, and its value stands in for the playout.
"""

import math
from typing import NamedTuple

from search.algorithms.machinery.network import Network
from search.algorithms.machinery.tree import (
    UNPROVEN,
    Node,
    Tree,
    TreeContext,
    add_children,
    children,
    points,
)
from search.core.position import Position
from search.native import kernel, methods

FIRST_PLAY_REDUCTION = 0.1
"""A move never tried is taken to be this much worse than its position looks."""


@methods
class Puct(NamedTuple):
    exploration: float
    network: Network

    def selection_score(self, child: Node, parent_visits: int) -> float:
        """PUCT: W/N + C·P·√N_parent / (1 + N). Until N > 0, `_ask_network` guesses at W/N."""
        c = self.exploration
        return child.win_rate + c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)

    def set_priors(self, position: Position, node: Node, tree: Tree, context: TreeContext) -> None:
        _ask_network(self.network, position, node, tree, context)

    def estimate(
        self, position: Position, ply: int, leaf: Node, tree: Tree, context: TreeContext
    ) -> float:
        # One pass of the network gives the value and the priors, so the leaf is expanded now.
        add_children(position, ply, leaf, tree, context)
        value = _ask_network(self.network, position, leaf, tree, context)
        return 1 - value if leaf.proven == UNPROVEN else points(leaf.proven)


@kernel
def _ask_network(
    network: Network, position: Position, node: Node, tree: Tree, context: TreeContext
) -> float:
    """Give the children their priors, by a softmax. Returns the value for the side to move."""
    network.forward(position, context.lower, context.upper)
    value = network.expected_result(context.upper)
    highest, total = -math.inf, 0.0
    for child in children(node):
        tree[child].prior = network.move_logit(position, tree[child].move, context.upper)
        highest = max(highest, tree[child].prior)
    for child in children(node):
        tree[child].prior = math.exp(tree[child].prior - highest)
        total += tree[child].prior
    for child in children(node):
        tree[child].prior /= total
        if tree[child].proven == UNPROVEN:
            tree[child].win_rate = value - FIRST_PLAY_REDUCTION
    return value
