"""Runs an algorithm that picks its move without a search."""

from search.algorithms.registry import Instant
from search.engine.branches import Effort
from search.engine.info import Info
from search.engine.runners.base import Runner, Task


class InstantRunner(Runner):
    def __init__(self, task: Task, traits: Instant) -> None:
        super().__init__(task)
        self._line = task.board.line([traits.pick(task.board.inner, task.seed)])

    def run(self) -> None:
        pass

    def findings(self) -> Info:
        return Info(move=self._line[0], pv=self._line)

    def effort(self, depth: int | None) -> Effort:
        return Effort()
