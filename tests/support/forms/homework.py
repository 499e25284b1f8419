"""The request of the lab's view of a student's search."""

BODIES = {"code_lab.compare": {"code": "ana", "function": "alphabeta", "depth": "2"}}
