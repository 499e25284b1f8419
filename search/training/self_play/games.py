"""Games between networks, inside one kernel."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from search.algorithms.machinery.network import Network, policy_index
from search.algorithms.machinery.tree import (
    UNPROVEN,
    Node,
    Tree,
    TreeContext,
    best_child,
    children,
    room_for,
)
from search.algorithms.mcts import mcts
from search.algorithms.puct import Puct
from search.arena.loop import play_game
from search.core.position import LOST, MAX_BUILT_IN_MOVES, PLANES, WON, Position
from search.engine.board import Board
from search.engine.runners.control import Control
from search.engine.settings import Settings
from search.evaluation.networks import network_spec_of
from search.native import inline, integers, methods
from search.training.arrays import joined

MAX_PLIES = 400
IDLE_PLIES = 24
"""A game that has shuffled for this many plies is called a draw."""
SAMPLED_PLIES = 6
"""For this long after its random start, a training game picks moves in proportion to visits."""
NOISE_SHARE = 0.25
DIRICHLET_ALPHA = 0.8
ILLEGAL = -1


@dataclass(frozen=True)
class TrainingData:
    """One row for each position: its planes, its share of visits by move, and its result."""

    planes: Any
    policies: Any
    values: Any


@methods
class _SelfPlayAgent(NamedTuple):
    """A network that plays, and notes what it could learn from each position."""

    policy: Puct
    tree: Tree
    context: TreeContext
    rollouts: int
    random_plies: int
    noise: Any
    notes: Any

    def choose(self, position: Position, ply: int, given: int) -> int:
        tree, context, noise = self.tree, self.context, self.noise
        if ply < self.random_plies:
            return context.random_move(position)
        context.tree_size = 0
        for target in (1, self.rollouts):
            mcts(self.policy, position, tree, context, target)
            if target == 1 and len(noise):
                _add_noise(tree, noise[context.random_below(len(noise) - MAX_BUILT_IN_MOVES) :])
        choice, (planes, policies, values) = best_child(tree, tree[0]), self.notes
        for index, plane in enumerate(position.planes()):
            planes[ply, index] = plane
        values[ply] = max(tree[choice].win_rate, 0)
        _note_policy(position, tree, policies[ply])
        is_early = ply < self.random_plies + SAMPLED_PLIES
        if len(noise) and is_early and tree[0].proven == UNPROVEN:
            choice = _by_visits(tree, context)
        return tree[choice].move


class SelfPlay:
    """Plays one game after another. Each starts from its own number of random moves."""

    def __init__(self, game: str, rollouts: int, seed: int) -> None:
        self._start, self._spec, self._rollouts = Board(game).inner, network_spec_of(game), rollouts
        self._random = np.random.default_rng(seed)
        self._context = Control().new_budget(TreeContext)
        self._tree = Node.array(room_for(rollouts, MAX_BUILT_IN_MOVES))
        self._moves, self._keys = integers(MAX_PLIES), integers(MAX_PLIES)
        self._planes = np.zeros((MAX_PLIES, PLANES), np.int64)
        self._values = np.zeros(MAX_PLIES, np.float32)
        self._policies = np.zeros((MAX_PLIES, self._spec.policy_size), np.float32)

    def training_game(self, network: Network) -> TrainingData:
        """The result that a position teaches is half the game's and half its own search's."""
        noise = self._random.gamma(DIRICHLET_ALPHA, size=1024)
        first, end, result = self._play(network, network, self._draw_start(), noise)
        results = np.where(np.arange(first, end) % 2 == 0, result, 1 - result)
        values = ((results + self._values[first:end]) / 2).astype(np.float32)
        planes, policies = self._planes[first:end].copy(), self._policies[first:end]
        return TrainingData(planes, policies.astype(np.float16), values)

    def pair(self, challenger: Network, holder: Network) -> float:
        """The challenger's points from one start, played with both colors."""
        start, quiet = self._draw_start(), np.zeros(0)
        as_first = self._play(challenger, holder, start, quiet)[2]
        return as_first + 1 - self._play(holder, challenger, start, quiet)[2]

    def _draw_start(self) -> tuple[int, int]:
        plies = self._random.triangular(0, 0, self._spec.most_random_plies + 1)
        return int(plies), int(self._random.integers(2**62))

    def _play(
        self, first: Network, second: Network, start: tuple[int, int], noise: Any
    ) -> tuple[int, int, float]:
        """Returns the span of plies that were searched, and the first player's result."""
        random_plies, self._context.random_state = start
        notes = self._planes, self._policies, self._values
        rest = self._tree, self._context, self._rollouts, random_plies, noise, notes
        policies = (Puct(Settings().exploration, it) for it in (first, second))
        agents: Any = tuple(_SelfPlayAgent(it, *rest) for it in policies)
        plies, winner = play_game(agents, self._start, self._moves, 0, IDLE_PLIES, self._keys)
        return min(random_plies, plies), plies, 0.5 if winner < 0 else 1.0 - winner


@inline
def _add_noise(tree: Tree, noise: Any) -> None:
    """Dirichlet noise at the root makes self-play try moves that the network now dislikes."""
    total = 0.0
    for index in range(tree[0].child_count):
        total += noise[index]
    for index, child in enumerate(children(tree[0])):
        node = tree[child]
        node.prior = (1 - NOISE_SHARE) * node.prior + NOISE_SHARE * noise[index] / total


@inline
def _weight(root: Node, node: Node) -> float:
    """A move's visits, except that proofs overrule them."""
    if root.proven == LOST:
        return 1.0 if node.proven == WON else 0.0
    return 0.0 if node.proven == LOST and root.proven != WON else node.visits + 0.01


@inline
def _note_policy(position: Position, tree: Tree, policy: Any) -> None:
    total = 0.0
    for index in range(len(policy)):
        policy[index] = ILLEGAL
    for child in children(tree[0]):
        total += _weight(tree[0], tree[child])
    for child in children(tree[0]):
        index = policy_index(position, tree[child].move)
        policy[index] = max(policy[index], 0) + _weight(tree[0], tree[child]) / total


@inline
def _by_visits(tree: Tree, context: TreeContext) -> int:
    drawn = context.random_below(tree[0].visits)
    for child in children(tree[0]):
        drawn -= tree[child].visits
        if drawn < 0 and tree[child].proven != LOST:
            return child
    return best_child(tree, tree[0])


def gather_data(game: str, network: Network, rollouts: int, games: int, seed: int) -> TrainingData:
    player = SelfPlay(game, rollouts, seed)
    return joined([player.training_game(network) for _ in range(games)])


def contest(
    game: str, challenger: Network, holder: Network, rollouts: int, pairs: int, seed: int
) -> list[float]:
    """The challenger's points in each pair of games."""
    player = SelfPlay(game, rollouts, seed)
    return [player.pair(challenger, holder) for _ in range(pairs)]
