"""Until puzzles.py imports from table.py."""

from search.games.connect_four.solver.table import SolverTable as Memo
from search.games.connect_four.solver.table import new_solver_table as new_memo

__all__ = ["Memo", "new_memo"]
