"""Games between networks, inside one kernel."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from search.algorithms.mcts import Growth, grow
from search.algorithms.network import Network, policy_index
from search.algorithms.path import ROOT
from search.algorithms.puct import Puct
from search.algorithms.tree import LOST, UNPROVEN, WON, Node, Tree, best_child, children
from search.board import Board
from search.games.protocol import MAX_MOVES, PLANES, Position
from search.games.registry import find_game
from search.native import inline, kernel
from search.runners.control import Control
from search.settings import Settings

MAX_PLIES = 400
PATIENCE = 24
"""A game that has shuffled for this many plies is called a draw."""
ADVENTUROUS_PLIES = 6
"""For this long after its random start, a training game picks moves in proportion to visits."""
NOISE_SHARE = 0.25
NOISE_SHAPE = 0.8
ILLEGAL = -1


@dataclass(frozen=True)
class Lessons:
    """One row for each position: its planes, its share of visits by move, and its result."""

    planes: Any
    policies: Any
    values: Any

    @staticmethod
    def join(parts: list["Lessons"]) -> "Lessons":
        return Lessons(
            *(np.concatenate([getattr(part, it.name) for part in parts]) for it in fields(Lessons))
        )


class Player:
    """Plays one game after another. Each starts from its own number of random moves."""

    def __init__(self, game: str, rollouts: int, seed: int) -> None:
        self._start, self._senses, self._rollouts = (
            Board(game).state,
            find_game(game).senses,
            rollouts,
        )
        self._chance = np.random.default_rng(seed)
        self._growth = Control().new_budget(Growth)
        self._growth.exploration = Settings().exploration
        self._tree = Node.array((rollouts + 2) * MAX_MOVES)
        self._keys = np.zeros(MAX_PLIES, np.int64)
        self._planes, self._values = (
            np.zeros((MAX_PLIES, PLANES), np.int64),
            np.zeros(MAX_PLIES, np.float32),
        )
        self._policies = np.zeros((MAX_PLIES, self._senses.policy_size), np.float32)

    def lessons(self, network: Network) -> Lessons:
        """The result that a position teaches is half the game's and half its own search's."""
        noise = self._chance.gamma(NOISE_SHAPE, size=1024)
        first, end, result = self._play(network, network, self._draw_start(), noise)
        results = np.where(np.arange(first, end) % 2 == 0, result, 1 - result)
        values = ((results + self._values[first:end]) / 2).astype(np.float32)
        return Lessons(
            self._planes[first:end].copy(), self._policies[first:end].astype(np.float16), values
        )

    def pair(self, challenger: Network, holder: Network) -> float:
        """The challenger's points from one start, played with both colors."""
        start, quiet = self._draw_start(), np.zeros(0)
        return (
            self._play(challenger, holder, start, quiet)[2]
            + 1
            - self._play(holder, challenger, start, quiet)[2]
        )

    def _draw_start(self) -> tuple[int, int]:
        plies = self._chance.triangular(0, 0, self._senses.most_random_plies + 1)
        return int(plies), int(self._chance.integers(2**62))

    def _play(
        self, first: Network, second: Network, start: tuple[int, int], noise: Any
    ) -> tuple[int, int, float]:
        self._growth.random_state = start[1]
        notes = self._keys, self._planes, self._policies, self._values
        guides = Puct(first), Puct(second)
        return _play(
            guides, self._start, start[0], self._rollouts, noise, self._tree, self._growth, notes
        )


@kernel
def _play(
    guides: tuple[Puct, Puct],
    position: Position,
    random_plies: int,
    rollouts: int,
    noise: Any,
    tree: Tree,
    growth: Growth,
    notes: Any,
) -> tuple[int, int, float]:
    """Returns the span of plies that were searched, and the first player's result."""
    keys, planes, policies, values = notes
    for ply in range(MAX_PLIES):
        keys[ply] = position.key()
        for back in range(position.reversible_plies() + 1):
            growth.keys[ROOT - back] = keys[ply - back]
        if growth.is_finished(position, 0) or position.reversible_plies() >= PATIENCE:
            return min(random_plies, ply), ply, float(ply & 1) if position.is_lost() else 0.5
        if ply < random_plies:
            moves = growth.moves(position, 0)
            position = position.play(moves[growth.random_below(len(moves))])
            continue

        growth.tree_size = growth.rollouts = 0
        for target in (1, rollouts):
            grow(guides[ply & 1], position, tree, growth, target)
            if target == 1 and len(noise):
                _add_noise(tree, noise[growth.random_below(len(noise) - MAX_MOVES) :])
        choice = best_child(tree, tree[0])
        for index, plane in enumerate(position.planes()):
            planes[ply, index] = plane
        values[ply] = max(tree[choice].average, 0)
        _note_policy(position, tree, policies[ply])
        if len(noise) and ply < random_plies + ADVENTUROUS_PLIES and tree[0].proven == UNPROVEN:
            choice = _by_visits(tree, growth)
        position = position.play(tree[choice].move)
    return random_plies, MAX_PLIES, 0.5


@inline
def _add_noise(tree: Tree, noise: Any) -> None:
    """Dirichlet noise at the root makes self-play try moves that the network now dislikes."""
    total = 0.0
    for index in range(tree[0].child_count):
        total += noise[index]
    for index, child in enumerate(children(tree[0])):
        node = tree[child]
        node.prior = (1 - NOISE_SHARE) * node.prior + NOISE_SHARE * noise[index] / total
        node.uncertainty = node.prior / (1 + node.visits)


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
def _by_visits(tree: Tree, growth: Growth) -> int:
    drawn = growth.random_below(tree[0].visits)
    for child in children(tree[0]):
        drawn -= tree[child].visits
        if drawn < 0 and tree[child].proven != LOST:
            return child
    return best_child(tree, tree[0])


def self_play(game: str, network: Network, rollouts: int, games: int, seed: int) -> Lessons:
    player = Player(game, rollouts, seed)
    return Lessons.join([player.lessons(network) for _ in range(games)])


def points(
    game: str, challenger: Network, holder: Network, rollouts: int, pairs: int, seed: int
) -> list[float]:
    """The challenger's points in each pair of games."""
    player = Player(game, rollouts, seed)
    return [player.pair(challenger, holder) for _ in range(pairs)]
