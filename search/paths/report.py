"""A search of a typed graph or the 8-puzzle, with what there is to say about it."""

from dataclasses import dataclass

from search.paths.graph import Graph
from search.paths.problem import Cost
from search.paths.puzzle import Puzzle
from search.paths.solving import MAX_EXPANSIONS, Result, find_path

MOST_WARNINGS = 5


@dataclass(frozen=True)
class Report:
    result: Result
    verdict: str
    warnings: list[str]


def plain(number: Cost) -> int | float:
    return int(number) if number % 1 == 0 else float(number)


def report(problem: Graph | Puzzle, strategy: str, steps_kept: int = 0) -> Report:
    if isinstance(problem, Puzzle) and not problem.is_solvable():
        verdict = "This puzzle cannot be solved. Half of all arrangements never reach the goal."
        return Report(Result(None, [], []), verdict, [])
    result = find_path(problem, strategy, steps_kept)
    work = f"{len(result.expanded):,} {'expansion' if len(result.expanded) == 1 else 'expansions'}"
    if result.goal:
        steps = f"{result.goal.depth} {'step' if result.goal.depth == 1 else 'steps'}"
        verdict = f"Found a path of cost {plain(result.cost)} in {steps}, after {work}."
    elif result.gave_up:
        verdict = f"Gave up at the limit of {MAX_EXPANSIONS:,} expansions."
    else:
        verdict = f"{problem.goal} cannot be reached from {problem.start}."

    if isinstance(problem, Graph):
        too_high = problem.overestimates()
    else:
        path = result.goal.path() if result.goal else []
        rests = [(it, result.cost - it.g) for it in path]
        too_high = [(it.state, it.h, rest) for it, rest in rests if it.h > rest][-1:]
    warnings = [
        f"The heuristic overestimates at {name}: it says {plain(guess)}, "
        f"but the goal can be reached for {plain(cost)}."
        for name, guess, cost in too_high[:MOST_WARNINGS]
    ]
    if len(too_high) > MOST_WARNINGS:
        warnings.append(f"It does so at {len(too_high) - MOST_WARNINGS} more nodes.")
    notes = problem.notes if isinstance(problem, Graph) else ()
    return Report(result, verdict, [*notes, *warnings])
