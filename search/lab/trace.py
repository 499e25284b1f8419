"""A search tree as textbooks draw it: every value is MAX's, and the nodes are in visiting order."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

ENDLESS = 1e18
"""Stands for infinity in JSON."""


@dataclass(slots=True)
class Visit:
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
    bound: Literal["", "≥", "≤"] = ""


@dataclass
class Trace:
    visits: list[Visit] = field(default_factory=list)
    max_first: bool = True
    fail_hard: bool = False

    def mark_bounds(self) -> None:
        """A value outside its window is only a bound, unless nothing below it was left out."""
        is_rough = [False] * (2 + max(visit.ply for visit in self.visits))
        for visit in reversed(self.visits):
            if visit.is_pruned:
                continue
            below, is_rough[visit.ply + 1] = is_rough[visit.ply + 1] or visit.unrecorded > 0, False
            if below:
                visit.bound = (
                    "≥" if visit.value >= visit.beta else "≤" if visit.value <= visit.alpha else ""
                )
            is_rough[visit.ply] |= bool(visit.bound) or visit.causes_cut or self.fail_hard

    def to_json(self) -> dict[str, Any]:
        """One list for each field, which is far smaller than one object for each node."""
        columns = {name: [getattr(it, name) for it in self.visits] for name in Visit.__slots__}
        for name in ("value", "alpha", "beta"):
            columns[name] = [
                math.copysign(ENDLESS, it) if math.isinf(it) else it for it in columns[name]
            ]
        return {"nodes": columns, "max_first": self.max_first, "fail_hard": self.fail_hard}
