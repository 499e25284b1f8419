"""Best-first search. Ordered by F = G + H it is algorithm A, and A* when H never overestimates."""

import heapq
from collections.abc import Callable, Hashable, Iterator
from itertools import count

from search.paths.problem import Cost, Fate, PathNode, PathProblem, Step


def best_first(
    problem: PathProblem,
    priority: Callable[[PathNode], Cost] = lambda node: node.g + node.h,
    improves: bool = True,
) -> Iterator[Step]:
    """Yield a step for each node that leaves the queue. Of equals, the oldest leaves first.

    With `improves`, a cheaper path to a known state replaces the old one, and reopens the state
    if it was closed. Without that, an inconsistent heuristic can give a dearer path.
    """
    start = PathNode(problem.start, 0, problem.heuristic(problem.start))
    age = count()
    queue = [(priority(start), next(age), start)]
    known: dict[Hashable, PathNode] = {start.state: start}
    closed: set[Hashable] = set()
    while queue:
        node = heapq.heappop(queue)[-1]
        if known[node.state] is not node:
            continue  # A cheaper path has replaced it.
        # The goal is tested now, not when it enters the queue: a cheaper way may yet turn up.
        if problem.is_goal(node.state):
            yield Step(node, is_goal=True)
            return
        closed.add(node.state)

        children: list[tuple[PathNode, Fate]] = []
        for state, cost in problem.successors(node.state):
            child, old = node.child(state, cost, problem), known.get(state)
            if old and not (improves and child.g < old.g):
                children.append((child, "ignored"))
                continue
            fate: Fate = "reopened" if state in closed else "improved" if old else "added"
            children.append((child, fate))
            closed.discard(state)
            known[state] = child
            heapq.heappush(queue, (priority(child), next(age), child))
        yield Step(node, children=children)
