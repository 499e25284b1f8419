"""Runs Monte Carlo tree search."""

from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np

from search.algorithms.machinery.tree import (
    UNPROVEN,
    Node,
    Tree,
    TreeContext,
    best_line,
    children,
    preference,
    room_for,
)
from search.algorithms.mcts import Policy, mcts
from search.algorithms.registry import MonteCarlo
from search.core.budget import UNLIMITED
from search.core.position import MAX_BUILT_IN_MOVES, MAX_MOVES, PASS
from search.core.scores import MAX_PLY
from search.engine.branches import Effort
from search.engine.info import Candidate, Info, Proven, proven_by
from search.engine.runners.base import Runner, Task
from search.native import clock, integers, plain, scramble

MAX_TREE_NODES = 2_100_000
FIRST_BATCH = 2000
SECONDS_PER_BATCH = 0.04
LONGEST_EXACT_PROOF = 4
"""The tree sees every reply to a node that it expands, so a proof this short is the shortest."""
_spare_trees: deque[Tree] = deque(maxlen=1)
"""A cache of the last search's memory. No result depends on it, but getting memory anew can take
a quarter of a search."""


def proven_at(node: Node) -> Proven | None:
    return None if node.proven == UNPROVEN else proven_by(node.proven)


def _used_array(room: int) -> Tree:
    """At least `room` nodes, which may not be blank."""
    with suppress(IndexError):
        if len(spare := _spare_trees.pop()) >= room:
            return spare
    return Node.array(room)


def _room(task: Task) -> int:
    rollouts = min(task.settings.rollouts or UNLIMITED, task.settings.nodes or UNLIMITED)
    width = MAX_BUILT_IN_MOVES if task.board.game.is_builtin else MAX_MOVES
    return min(MAX_TREE_NODES, task.most_bytes // Node.bytes_each(), room_for(rollouts, width))


def new_tree_search(task: Task, storage: Tree | None = None) -> tuple[Policy, Tree, TreeContext]:
    """The tree lies in `storage`, or else in blank memory of its own."""
    settings, traits = task.settings, task.settings.traits
    assert isinstance(traits, MonteCarlo)
    context = task.control.new_path(TreeContext, task.board, settings.nodes)
    context.random_state = scramble(scramble(task.seed) ^ task.board.key) >> 1
    tree = Node.array(_room(task)) if storage is None else storage[: _room(task)]
    return traits.new_policy(settings.exploration, task.network), tree, context


def _children(tree: Tree, node: Node) -> Any:
    return tree[node.first_child : node.first_child + node.child_count]


class MonteCarloRunner(Runner):
    """The tree is read between batches of rollouts, so every Info is of one moment."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._latest = super().findings()
        self._top: list[tuple[int, int, Any]] = []
        """Each move with its visits, and a copy of its replies."""

    def run(self) -> None:
        board, settings = self.task.board, self.task.settings
        storage = _used_array(_room(self.task))
        policy, tree, context = new_tree_search(self.task, storage)
        nodes: Tree = plain(tree)  # The same memory, which Python reads far more quickly.
        grow, root = self.task.control.runnable(mcts), nodes[0]
        limit, batch = settings.rollouts or UNLIMITED, FIRST_BATCH if board.game.is_builtin else 1
        read_at, is_done = clock(), False
        while not is_done:
            began = clock()
            grow(policy, board.inner, tree, context, min(limit, root.visits + batch))
            batch = max(1, min(4 * batch, int(batch * SECONDS_PER_BATCH * 1e9 / (clock() - began))))
            is_done = root.visits >= limit or context.interrupted or root.proven != UNPROVEN
            # Reading the tree takes as long as a few thousand rollouts.
            if not is_done and clock() < read_at + SECONDS_PER_BATCH * 1e9 / 2:
                continue
            read_at = clock()
            self._top = [
                (it.move, it.visits, np.copy(_children(tree, it))) for it in _children(nodes, root)
            ]
            self._latest = self._read(tree, nodes, context)
        if self.task.most_bytes == UNLIMITED:
            _spare_trees.append(storage)

    def findings(self) -> Info:
        return self._latest

    def effort(self, depth: int | None) -> Effort:
        effort: Effort = Effort()
        for move, visits, replies in self._top:
            replies = replies[replies["move"] != PASS]
            effort.update({(move, int(it.move)): int(it.visits) for it in replies})
            effort[move,] = visits - int(replies["visits"].sum())
        effort[()] = max(self._latest.rollouts - effort.total(), 0)  # A proof may need no move.
        return effort

    def _read(self, tree: Tree, nodes: Tree, context: TreeContext) -> Info:
        ranked = sorted(children(nodes[0]), key=lambda it: preference(nodes[it]), reverse=True)
        candidates = [self._candidate(tree, child, nodes[child]) for child in ranked]
        info = Info.led_by(candidates, depth=int(context.deepest), rollouts=nodes[0].visits)
        # A move that is proven to draw does not prove that no other move wins.
        return info if nodes[0].proven != UNPROVEN else info.changed(proven=None, plies=None)

    def _candidate(self, tree: Tree, index: int, node: Node) -> Candidate:
        line = integers(MAX_PLY)
        pv = self.task.board.line(line[: self.task.control.runnable(best_line)(tree, index, line)])
        proven, plies, visits = proven_at(node), node.plies + 1, node.visits
        is_shortest = plies <= LONGEST_EXACT_PROOF and plies == len(pv)  # A pass is no ply.
        return Candidate(
            move=pv[0],
            pv=pv,
            proven=proven,
            plies=plies if proven in ("win", "loss") and is_shortest else None,
            visits=visits,
            prior=node.prior if self.task.network else None,
            chance=node.wins / visits if visits and not proven else max(node.win_rate, 0),
        )
