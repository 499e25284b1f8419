"""What a game's board can mark for a learner: each side's threats, and the cells that favor it."""

from collections.abc import Callable
from typing import NamedTuple

from search.core.game import Part
from search.engine.board import Board

CellsBySeat = tuple[list[int], list[int]]


class Marks(NamedTuple):
    threats: Callable[[Board], CellsBySeat]
    """The empty cells on which each side would win. It is asked of every position on show."""
    favored: CellsBySeat
    """Where a threat is worth the most to each side."""
    key: str
    """One line that says what both mean. It follows the players' names, joined by "or"."""


MARKS = Part[Marks]("marks")
