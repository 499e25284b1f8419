"""`best` for a game with no evaluation: a proof if one is near, and otherwise random playouts."""

from dataclasses import replace

from search.engine.branches import Effort
from search.engine.info import Info
from search.engine.runners.base import Runner, Task
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.monte_carlo import MonteCarloRunner
from search.engine.settings import Settings

PROOF_SHARE = 0.5
BLIND = {"noise": 0, "variety": None, "pruning": False, "reductions": False, "threads": 1}
"""With every score 0, there is nothing to prune or reduce by."""


class ProofOrPlayouts(Runner):
    """The scores of the first search mean nothing, so only its proof is ever shown."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        nodes = task.settings.nodes
        share = {"nodes": nodes and int(PROOF_SHARE * nodes) + 1}
        settings = task.settings.model_copy(update=BLIND | share)
        self._prover = DeepeningRunner(replace(task, settings=settings))
        self._shown: Runner = self._playouts(nodes)

    def _playouts(self, nodes: int | None) -> Runner:
        settings = Settings.of({"algorithm": "mcts", "nodes": nodes})
        return MonteCarloRunner(replace(self.task, settings=settings))

    def run(self) -> None:
        control, settings = self.task.control, self.task.settings
        deadline = control.deadline
        if control.time_limit:
            control.deadline -= round((1 - PROOF_SHARE) * control.time_limit * 1e9)
        self._prover.run()
        control.deadline = deadline
        has_budget = bool(settings.nodes or settings.seconds) and not control.has_ended
        if self._prover.findings().proven or not has_budget:
            self._shown = self._prover
        else:
            left = control.nodes_left(settings.nodes)
            self._shown = self._playouts(None if left is None else max(left, 1))
            self._shown.run()

    def findings(self) -> Info:
        return self._shown.findings()

    def effort(self, depth: int | None) -> Effort:
        return self._shown.effort(depth)

    def milestones(self, start: int) -> list[Info] | None:
        return self._shown.milestones(start)
