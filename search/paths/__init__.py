"""Finding a path from a start to a goal, for any problem with successors and a heuristic.

This is plain Python: states can be anything, and the lab shows every step.
"""

from search.paths.best_first import best_first
from search.paths.iterative_deepening import iterative_deepening
from search.paths.problem import PathProblem
from search.paths.solving import STRATEGIES, Result, find_path

__all__ = ["STRATEGIES", "PathProblem", "Result", "best_first", "find_path", "iterative_deepening"]
