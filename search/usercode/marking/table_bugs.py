"""The usual bugs of a search that remembers positions, each as a search that makes it.

Each trusts its table as little as one with that bug can. So where it goes wrong, so do others.
"""

import math
import operator
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

from search.core.scores import EXACT, LOWER, UPPER
from search.usercode.marking.trial import GameNode, Trial


class Meeting(Enum):
    """How two lines come to one picture."""

    ALIKE = auto()
    OTHER_DEPTH = auto()
    OTHER_TURN = auto()
    OTHER_DEPTH_AND_TURN = auto()


@dataclass(frozen=True, eq=False)
class TableBug:
    shows_at: Meeting
    key: Callable[[GameNode, float, float], Hashable] = lambda node, alpha, beta: node.face
    suits: Callable[[int, int], bool] = operator.eq
    """Whether an entry of the first depth is used at the second."""
    stored: tuple[int | None, int] = (EXACT, EXACT)
    """The kind of result that is remembered, or None for all, and the kind that it is taken for."""
    sign: int = 1
    side: int | None = None
    """If only one side's positions are remembered: 0 for the root's, and 1 for the other."""
    prunes: bool = True
    is_hard: bool = False
    least_depth: int = 1
    """Shallower results are not remembered."""
    needs_tie: bool = False
    """Whether only a value that equals α or β is remembered."""

    def value(self, trial: Trial) -> float:
        table: dict[Hashable, tuple[int, float]] = {}
        (found, taken_for), values = self.stored, trial.values

        def search(node: GameNode, alpha: float, beta: float) -> float:
            if node in values:
                return values[node]
            key, depth = self.key(node, alpha, beta), trial.depth - node.ply
            if key in table and self.suits(table[key][0], depth):
                value = table[key][1]
                if taken_for in (EXACT, _kind(value, alpha, beta)):
                    return value
            best = alpha if self.is_hard else -math.inf
            for child in node.children:
                floor = max(alpha, best) if self.prunes else alpha
                if child.turn == node.turn:
                    best = max(best, search(child, floor, beta))
                else:
                    best = max(best, -search(child, -beta, -floor))
                if best >= beta:
                    best = beta if self.is_hard else best
                    break
            is_kept = self.side in (None, node.turn != trial.root.turn)
            is_kept &= depth >= self.least_depth and (not self.needs_tie or best in (alpha, beta))
            if is_kept and found in (None, _kind(best, alpha, beta)):
                table[key] = depth, self.sign * best
            return best

        return search(trial.root, -math.inf, math.inf)


def _kind(value: float, alpha: float, beta: float) -> int:
    return UPPER if value <= alpha else LOWER if value >= beta else EXACT


def _picture(node: GameNode, alpha: float, beta: float) -> str:
    return node.picture


_NO_BUG = TableBug(Meeting.ALIKE)
_NO_BOUNDS = TableBug(Meeting.ALIKE, stored=(None, EXACT), is_hard=True)
_IN_EITHER = [
    TableBug(Meeting.OTHER_DEPTH, suits=operator.ge),
    TableBug(Meeting.OTHER_DEPTH, suits=operator.le),
    TableBug(Meeting.OTHER_TURN, key=_picture),
    TableBug(Meeting.OTHER_DEPTH_AND_TURN, key=_picture, suits=lambda *depths: True),
    *(TableBug(Meeting.ALIKE, sign=-1, side=it) for it in (0, 1)),
]
_BOUNDS_MISTAKEN = [(LOWER, EXACT), (UPPER, EXACT), (LOWER, UPPER), (UPPER, LOWER)]

TABLE_BUGS = [
    *(replace(it, prunes=False) for it in _IN_EITHER),
    *_IN_EITHER,
    *(
        TableBug(Meeting.ALIKE, stored=stored, side=side, is_hard=is_hard)
        for stored, side, is_hard in product(_BOUNDS_MISTAKEN, (0, 1), (False, True))
    ),
    TableBug(Meeting.ALIKE, lambda node, alpha, beta: (node.face, alpha), stored=(LOWER, EXACT)),
    TableBug(Meeting.ALIKE, lambda node, alpha, beta: (node.face, beta), stored=(UPPER, EXACT)),
]
DEEP = 4
DEEP_BUGS = [
    TableBug(Meeting.ALIKE, stored=(kind, EXACT), is_hard=is_hard, least_depth=DEEP)
    for kind, is_hard in product((LOWER, UPPER), (False, True))
]
"""Those of a table that keeps only what took much work."""
TIE_BUGS = [TableBug(Meeting.ALIKE, stored=(it, EXACT), needs_tie=True) for it in (LOWER, UPPER)]
"""Those of a table that tells a bound by < and >, where it takes ≤ and ≥."""


def bugs_shown(trial: Trial, bugs: Iterable[TableBug]) -> list[TableBug]:
    """Those that give a wrong value."""
    value = _NO_BUG.value(trial)
    if _NO_BOUNDS.value(trial) == value:  # As in most trials. No lesser bug with bounds will show.
        bugs = (it for it in bugs if it.stored[0] == EXACT)
    return [it for it in bugs if it.value(trial) != value]
