"""Looking a position up. Each has two bytes, side by side.

`length` is 0 for a draw, and otherwise one more than the plies to the end with best play, the
40-move rule aside. An odd number of plies is a win for the side to move.

`stretch` is the most plies that the winner needs until the next capture or man's move, against
any defence. It is TOO_LONG if this or any later stretch would run into the 40-move rule.
"""

from typing import Any, NamedTuple

from search.core.oracle import UNKNOWN
from search.core.scores import DRAW, WIN
from search.games.checkers.endgames.index import index_of
from search.games.checkers.position import DRAW_PLIES
from search.native import Buffer, methods, popcount

TOO_LONG = 255


@methods
class EndgameTables(NamedTuple):
    entries: Buffer
    most_pieces: int

    def exact_score(self, position: Any) -> int:
        if popcount(position.own | position.other) > self.most_pieces:
            return UNKNOWN
        at = 2 * index_of(position)
        plies, stretch = int(self.entries[at]) - 1, int(self.entries[at + 1])
        if plies < 0:
            return DRAW
        if position.idle + stretch > DRAW_PLIES:
            return UNKNOWN
        return int(WIN - plies if plies & 1 else plies - WIN)
