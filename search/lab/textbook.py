"""Alpha-beta on a tree of numbers, with MAX and MIN, in each of the forms that textbooks give."""

import math
import random
from dataclasses import dataclass

from search.lab.trace import Trace, TraceNode
from search.process.pacing import give_way


@dataclass(frozen=True)
class Named:
    name: str
    node: "float | list[NestedTree]"


NestedTree = float | list["NestedTree"] | Named


@dataclass(frozen=True)
class Conventions:
    max_first: bool = True
    strict: bool = False
    """Cut only when α > β, not when they are equal."""
    fail_hard: bool = False
    """Never return a value outside the window."""

    def cuts(self, alpha: float, beta: float) -> bool:
        return alpha > beta if self.strict else alpha >= beta


def search_tree(tree: NestedTree, rules: Conventions) -> Trace:
    """The trace has every node of the tree, the pruned ones too."""
    trace = Trace(max_first=rules.max_first, fail_hard=rules.fail_hard)

    def enter(tree: NestedTree) -> float | list[NestedTree]:
        give_way()
        if not isinstance(tree, Named):
            return tree
        trace.names[len(trace.visits)] = tree.name
        return tree.node

    def skip(tree: NestedTree, ply: int) -> None:
        node = enter(tree)
        trace.visits.append(TraceNode(ply, 0 if isinstance(node, list) else node, is_pruned=True))
        for child in node if isinstance(node, list) else []:
            skip(child, ply + 1)

    def search(tree: NestedTree, ply: int, is_max: bool, alpha: float, beta: float) -> TraceNode:
        node = enter(tree)
        visit = TraceNode(ply, -math.inf if is_max else math.inf, alpha, beta)
        trace.visits.append(visit)
        if not isinstance(node, list):
            visit.value = node
            return visit
        for child in node:
            if rules.cuts(alpha, beta):
                skip(child, ply + 1)
                continue
            reply = search(child, ply + 1, not is_max, alpha, beta)
            if is_max:
                visit.value, alpha = max(visit.value, reply.value), max(alpha, reply.value)
            else:
                visit.value, beta = min(visit.value, reply.value), min(beta, reply.value)
            reply.causes_cut = rules.cuts(alpha, beta)
        if rules.fail_hard:
            visit.value = min(max(visit.value, visit.alpha), visit.beta)
        return visit

    search(tree, 0, rules.max_first, -math.inf, math.inf)
    trace.mark_bounds()
    return trace


def leaves_of(trace: Trace) -> list[TraceNode]:
    """From left to right."""
    after = [*(visit.ply for visit in trace.visits[1:]), 0]
    return [visit for visit, ply in zip(trace.visits, after, strict=True) if ply <= visit.ply]


def random_tree(depth: int, rng: random.Random) -> NestedTree:
    if depth == 0:
        return rng.randint(-9, 15)
    return [random_tree(depth - 1, rng) for _ in range(rng.choice((2, 2, 3)))]


def number_text(value: float) -> str:
    return f"{value:.15g}".replace("inf", "∞").replace("-", "−")
