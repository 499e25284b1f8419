"""A search tree as textbooks draw it: every value is MAX's, and the nodes are in visiting order."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from search.process.pacing import paced

Role = Literal["", "trial", "probe"]

ENDLESS = 1e18
"""Stands for infinity in JSON."""


@dataclass(slots=True)
class TraceNode:
    """`alpha` and `beta` are what the node was given."""

    ply: int
    value: float
    alpha: float = -math.inf
    beta: float = math.inf
    causes_cut: bool = False
    """Whether its value made its parent stop."""
    is_pruned: bool = False
    unrecorded: int = 0
    """How many nodes below it were searched but not recorded."""
    bound: Literal["", "≥", "≤", "?"] = ""
    """`?` is for fail-hard with α = β, where a value can say nothing at all."""
    # Only a selective search fills in the rest. It may search one node several times in a row.
    role: Role = ""
    """The parent takes no value from its own trial of a move, nor from the child's look ahead."""
    depth: int = 0
    """How many plies it was to look ahead."""
    exit: str = ""
    """How it came by its value, as `machinery/exits.py` names the ways."""


@dataclass
class Trace:
    visits: list[TraceNode] = field(default_factory=list)
    max_first: bool = True
    fail_hard: bool = False
    names: dict[int, str] = field(default_factory=dict)
    """Those that a typed tree gave its nodes, by place in `visits`."""
    sides: list[bool] = field(default_factory=list)
    """Whether MAX is to move at each node, in a game where turns need not alternate."""

    def is_max(self, place: int) -> bool:
        if self.sides:
            return self.sides[place]
        return (self.visits[place].ply % 2 == 0) == self.max_first

    def mark_bounds(self) -> None:
        """Work out, from the leaves up, between which limits each true value is known to lie."""
        waiting: dict[int, list[tuple[float, float]]] = {}
        for place, visit in paced(reversed(list(enumerate(self.visits)))):
            if visit.is_pruned:
                continue
            limits = waiting.pop(visit.ply + 1, [(visit.value, visit.value)])
            choose = max if self.is_max(place) else min
            low, high = choose(it[0] for it in limits), choose(it[1] for it in limits)
            if visit.unrecorded:
                low = -math.inf if visit.value <= visit.alpha else visit.value
                high = math.inf if visit.value >= visit.beta else visit.value
            if not low == high == visit.value:
                visit.bound = "≥" if low >= visit.value else "≤" if high <= visit.value else "?"
            # After a cut, the moves that were left out could be worth anything.
            unseen = [(-math.inf, math.inf)] if visit.causes_cut else []
            waiting.setdefault(visit.ply, []).extend([(low, high), *unseen])

    def to_json(self) -> dict[str, Any]:
        """One list for each field, which is far smaller than one object for each node."""
        columns = {name: [getattr(it, name) for it in self.visits] for name in TraceNode.__slots__}
        for name in ("value", "alpha", "beta"):
            columns[name] = [
                math.copysign(ENDLESS, it) if math.isinf(it) else it for it in columns[name]
            ]
        rules = {"max_first": self.max_first, "fail_hard": self.fail_hard}
        return {"nodes": columns, "names": self.names, "sides": self.sides} | rules
