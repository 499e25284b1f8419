"""What the game so far means for a search: the positions that would end it by coming again."""

from collections import Counter
from itertools import islice

from search.core.oracle import UNKNOWN, Oracle
from search.core.position import Position
from search.engine.board import Board


def seen_twice(board: Board) -> list[Position]:
    """The positions that have occurred twice and could come again, `board`'s own included."""
    recent = list(islice(board.lineage(), 1 + board.inner.reversible_plies()))
    counts = Counter(it.key for it in recent)
    return list({it.key: it.inner for it in recent if counts[it.key] > 1}.values())


def repeated_win(board: Board, oracle: Oracle) -> int:
    """The score of the quickest win, for either side, from a position seen twice; or else 0."""
    scores = map(oracle.exact_score, seen_twice(board))
    return max((abs(it) for it in scores if it != UNKNOWN), default=0)
