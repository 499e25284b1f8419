"""Runs Monte Carlo tree search."""

from dataclasses import replace

from search.algorithms import tree as nodes
from search.algorithms.budget import UNLIMITED
from search.algorithms.mcts import Growth, Guide, Uct, grow
from search.algorithms.puct import Puct
from search.algorithms.scores import MAX_PLY
from search.algorithms.tree import Node, Tree, best_line, children, preference
from search.games.protocol import MAX_MOVES
from search.info import CHANCE_WHEN_PROVEN, Candidate, Info, Proven
from search.native import clock, integers, scramble
from search.runners.base import Runner, Task

MAX_TREE_NODES = 2_100_000
FIRST_BATCH = 2000
SECONDS_PER_BATCH = 0.04
LONGEST_EXACT_PROOF = 4
"""The tree sees every reply to a node that it expands, so a proof this short is the shortest."""

PROVEN_NAMES: dict[int, Proven] = {nodes.WON: "win", nodes.DRAWN: "draw", nodes.LOST: "loss"}


def new_growth(task: Task) -> tuple[Guide, Growth, Tree]:
    growth = task.control.new_path(Growth, task.board, task.settings.nodes)
    growth.exploration = task.settings.exploration
    growth.random_state = scramble(scramble(task.seed) ^ task.board.key) >> 1
    rollouts = min(task.settings.rollouts or UNLIMITED, int(growth.node_limit))
    guide: Guide = Puct(task.network) if task.network else Uct()
    room = min(MAX_TREE_NODES, task.most_bytes // Node.bytes_each())
    return guide, growth, Node.array(min(room, (rollouts + 2) * MAX_MOVES))


class MonteCarloRunner(Runner):
    """The tree is read between batches of rollouts, so every Info is of one moment."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        move = task.board.legal_moves()[0]
        self._latest = Info(move=move, pv=[move])

    def run(self) -> None:
        board, settings = self.task.board, self.task.settings
        guide, growth, tree = new_growth(self.task)
        limit = settings.rollouts or UNLIMITED
        batch = FIRST_BATCH
        while growth.rollouts < limit and not growth.interrupted and not self._latest.proven:
            began = clock()
            grow(guide, board.state, tree, growth, min(limit, int(growth.rollouts) + batch))
            batch = max(1, min(4 * batch, int(batch * SECONDS_PER_BATCH * 1e9 / (clock() - began))))
            self._latest = self._read(tree, growth)

    def findings(self) -> Info:
        return self._latest

    def _read(self, tree: Tree, growth: Growth) -> Info:
        ranked = sorted(children(tree[0]), key=lambda it: preference(tree[it]), reverse=True)
        candidates = [self._candidate(tree, child) for child in ranked]
        info = Info.led_by(candidates, depth=int(growth.deepest), rollouts=int(growth.rollouts))
        # A move that is proven to draw does not prove that no other move wins.
        return info if tree[0].proven != nodes.UNPROVEN else replace(info, proven=None, plies=None)

    def _candidate(self, tree: Tree, index: int) -> Candidate:
        node, line = tree[index], integers(MAX_PLY)
        pv = self.task.board.line(line[: best_line(tree, index, line)])
        proven, plies, visits = PROVEN_NAMES.get(node.proven), int(node.plies) + 1, int(node.visits)
        average = (
            float(node.half_points) / (nodes.WON * visits)
            if visits
            else min(max(float(node.average), 0), 1)
            if self.task.network
            else 0.5
        )
        return Candidate(
            move=pv[0],
            pv=pv,
            proven=proven,
            plies=plies if proven in ("win", "loss") and plies <= LONGEST_EXACT_PROOF else None,
            visits=visits,
            prior=float(node.prior) if self.task.network else None,
            chance=CHANCE_WHEN_PROVEN[proven] if proven else average,
        )
