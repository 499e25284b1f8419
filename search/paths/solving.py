"""Runs a strategy to its end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from search.core.errors import require_known
from search.paths.best_first import best_first
from search.paths.iterative_deepening import iterative_deepening
from search.paths.problem import Cost, PathNode, PathProblem, Step
from search.process.pacing import paced

MAX_EXPANSIONS = 200_000

PRIORITIES: dict[str, Callable[[PathNode], Cost]] = {
    "a": lambda node: node.g + node.h,
    "greedy": lambda node: node.h,
    "uniform-cost": lambda node: node.g,
    "breadth-first": lambda node: node.depth,
}
STRATEGIES: dict[str, Callable[[PathProblem], Iterator[Step]]] = {
    name: partial(best_first, priority=it, improves=name in ("a", "uniform-cost"))
    for name, it in PRIORITIES.items()
}
STRATEGIES["iterative-deepening"] = iterative_deepening


@dataclass(frozen=True)
class Result:
    goal: PathNode | None
    expanded: list[Any]
    """The states whose successors were looked at, in order. The goal is not one of them."""
    first_steps: list[Step]
    gave_up: bool = False

    @property
    def path(self) -> list[Any] | None:
        return [node.state for node in self.goal.path()] if self.goal else None

    @property
    def cost(self) -> Cost | None:
        return self.goal.g if self.goal else None


def find_path(problem: PathProblem, strategy: str = "a", steps_kept: int = 0) -> Result:
    require_known("strategy", strategy, STRATEGIES)
    expanded: list[Any] = []
    steps: list[Step] = []
    for step in paced(STRATEGIES[strategy](problem)):
        if len(steps) < steps_kept:
            steps.append(step)
        if step.is_goal:
            return Result(step.node, expanded, steps)
        if len(expanded) == MAX_EXPANSIONS:
            return Result(None, expanded, steps, gave_up=True)
        expanded.append(step.node.state)
    return Result(None, expanded, steps)
