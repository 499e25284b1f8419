"""Portable Draughts Notation, as real files have it.

`tokens` scans the text, `splitting` finds where each record ends, `movetext` makes a tree of its
moves, `replay` checks them against the rules, and `reader` adds what the tags say.
"""

from search.records.pdn.reader import GAME, read, read_moves, resembles
from search.records.pdn.writer import write

__all__ = ["GAME", "read", "read_moves", "resembles", "write"]
