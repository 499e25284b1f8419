"""PUCT, as in AlphaGo Zero: Monte Carlo tree search with a network's instinct in place of chance.

The network's prior P steers selection, by W/N + C·P·√N_parent / (1 + N), and its value stands in
for the random game. The tree, and every step of a rollout, are those of `mcts.py`.
"""

import math
from typing import NamedTuple

from search.algorithms.mcts import Growth, expand
from search.algorithms.network import Network
from search.algorithms.tree import UNPROVEN, WON, Node, Tree, children
from search.games.protocol import Position
from search.native import kernel, methods

DOUBT = 0.1
"""A move never tried is taken to be this much worse than its position looks."""


@methods
class Puct(NamedTuple):
    network: Network

    def curiosity(self, parent_visits: int) -> float:
        return math.sqrt(parent_visits)

    def novelty(self, node: Node) -> float:
        return node.prior / (1 + node.visits)

    def greet_children(self, position: Position, node: Node, tree: Tree, growth: Growth) -> None:
        _set_priors(self.network, position, node, tree, growth)

    def estimate(
        self, position: Position, ply: int, node: Node, tree: Tree, growth: Growth
    ) -> float:
        # One pass of the network gives the value and the priors, so the leaf is expanded now.
        expand(self, position, ply, node, tree, growth)
        if node.proven != UNPROVEN:
            return float(node.proven)
        if node.child_count == 0:
            _set_priors(self.network, position, node, tree, growth)
        return WON * (1 - growth.instinct)


@kernel
def _set_priors(
    network: Network, position: Position, node: Node, tree: Tree, growth: Growth
) -> None:
    """A softmax over the legal moves. The position's own value is left in `growth.instinct`."""
    network.think(position, growth.lower, growth.upper)
    growth.instinct = network.expected_result(growth.upper)
    highest, total = -math.inf, 0.0
    for child in children(node):
        tree[child].prior = network.move_logit(position, tree[child].move, growth.upper)
        highest = max(highest, tree[child].prior)
    for child in children(node):
        tree[child].prior = math.exp(tree[child].prior - highest)
        total += tree[child].prior
    for child in children(node):
        tree[child].prior = tree[child].uncertainty = tree[child].prior / total
        tree[child].average = growth.instinct - DOUBT
