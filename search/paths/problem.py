"""What a path search works on, and what it reports."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

Cost = Any
"""Any kind of number. Typed graphs use `Decimal`, so that 0.1 + 0.2 ties with 0.3."""


class PathProblem(Protocol):
    @property
    def start(self) -> Hashable: ...

    def is_goal(self, state: Any) -> bool: ...

    def successors(self, state: Any) -> Iterable[tuple[Hashable, Cost]]:
        """Each next state with the cost of the step, which may not be negative."""

    def heuristic(self, state: Any) -> Cost:
        """A guess at the cost that remains."""


@dataclass(frozen=True, slots=True, eq=False)
class PathNode:
    """A state, and one way to reach it. G is the cost so far, and H the guess at the rest."""

    state: Any
    g: Cost
    h: Cost
    depth: int = 0
    parent: "PathNode | None" = None

    def child(self, state: Hashable, cost: Cost, problem: PathProblem) -> "PathNode":
        return PathNode(state, self.g + cost, problem.heuristic(state), self.depth + 1, self)

    def path(self) -> list["PathNode"]:
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]


Fate = Literal["added", "improved", "reopened", "ignored"]


@dataclass(frozen=True, slots=True)
class Step:
    """One node leaves the open queue. Unless it is the goal, each of its children meets a fate."""

    node: PathNode
    is_goal: bool = False
    children: list[tuple[PathNode, Fate]] = field(default_factory=list)
    depth_limit: int | None = None
