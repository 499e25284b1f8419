"""A graph with a cost on each edge, as a problem to search."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from search.paths.best_first import best_first


class Edge(NamedTuple):
    source: str
    target: str
    cost: Decimal
    is_one_way: bool


@dataclass
class Graph:
    start: str = ""
    goal: str = ""
    edges: list[Edge] = field(default_factory=list)
    guesses: dict[str, Decimal] = field(default_factory=dict)
    exits: dict[str, list[tuple[str, Decimal]]] = field(default_factory=dict)
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was skipped in the text that it was read from."""

    def add(self, edge: Edge) -> None:
        self.edges.append(edge)
        self.exits.setdefault(edge.source, []).append((edge.target, edge.cost))
        way_back = [] if edge.is_one_way else [(edge.source, edge.cost)]
        self.exits.setdefault(edge.target, []).extend(way_back)

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    def successors(self, state: str) -> Iterable[tuple[str, Decimal]]:
        return self.exits[state]

    def heuristic(self, state: str) -> Decimal:
        return self.guesses.get(state, Decimal(0))

    def overestimates(self) -> list[tuple[str, Decimal, Decimal]]:
        """Each node whose heuristic is above its true cost to the goal, with both numbers."""
        backward = Graph(start=self.goal)
        for edge in self.edges:
            backward.add(edge._replace(source=edge.target, target=edge.source))
        costs = {step.node.state: step.node.g for step in best_first(backward)}
        guesses = self.guesses.items()
        return [(name, h, costs[name]) for name, h in guesses if h > costs.get(name, h)]
