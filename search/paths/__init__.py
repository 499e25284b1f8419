"""Finding a path from a start to a goal, for any problem with successors and a heuristic.

This is plain Python: states can be anything, and the lab shows every step.
"""

from search.paths.solving import STRATEGIES, find_path

__all__ = ["STRATEGIES", "find_path"]
