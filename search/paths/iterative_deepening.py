"""Iterative deepening for paths: depth-first search, with a limit that grows by one each round."""

from collections.abc import Hashable, Iterator
from itertools import count

from search.paths.problem import Fate, PathNode, PathProblem, Step


def iterative_deepening(problem: PathProblem) -> Iterator[Step]:
    """Like breadth-first search, it finds the path with the fewest steps, whatever they cost."""
    reached = 0
    for limit in count():
        stack = [PathNode(problem.start, 0, problem.heuristic(problem.start))]
        # A state is worth another visit only by a shorter way, which leaves more depth to use.
        shallowest: dict[Hashable, int] = {problem.start: 0}
        while stack:
            node = stack.pop()
            if problem.is_goal(node.state):
                yield Step(node, is_goal=True, depth_limit=limit)
                return
            children: list[tuple[PathNode, Fate]] = []
            for state, cost in problem.successors(node.state) if node.depth < limit else ():
                child = node.child(state, cost, problem)
                is_useful = child.depth < shallowest.get(state, limit + 1)
                children.append((child, "added" if is_useful else "ignored"))
                if is_useful:
                    shallowest[state] = child.depth
            stack += [child for child, fate in reversed(children) if fate == "added"]
            yield Step(node, children=children, depth_limit=limit)
        if len(shallowest) == reached:
            return  # A deeper round found no new state, so no round will.
        reached = len(shallowest)
