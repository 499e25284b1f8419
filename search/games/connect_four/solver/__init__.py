"""The exact solver.

A score is 0 for a draw. Otherwise it is 22 minus the stones that the winner has played at the end,
and positive when the side to move wins.
"""
