"""Portable Draughts Notation, as real files have it.

`tokens` scans the text, `splitting` finds where each record begins and ends, `movetext` makes a
tree of a record's legal moves, and `reader` adds what the `tags` say.
"""

from search.games.checkers.pdn.reader import read, read_moves, resembles
from search.games.checkers.pdn.writer import write

SUFFIX, SUMMARY, KEEPS_TAGS = "pdn", "PDN", True

__all__ = ["KEEPS_TAGS", "SUFFIX", "SUMMARY", "read", "read_moves", "resembles", "write"]
