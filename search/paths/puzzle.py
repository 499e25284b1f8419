"""The 8-puzzle. A state is its nine cells in reading order, with `_` for the gap."""

import re
from collections.abc import Iterator
from itertools import combinations

from search.core.errors import InvalidTextError, SettingError, quoted

_TILE_COSTS = {  # By the tile's distance from its place.
    "manhattan": [0, 1, 2, 3, 4],
    "misplaced": [0, 1, 1, 1, 1],
    "double-manhattan": [0, 2, 4, 6, 8],
    "zero": [0, 0, 0, 0, 0],
}
HEURISTICS = tuple(_TILE_COSTS)
_DISTANCE = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]
_NEIGHBORS = [[other for other in range(9) if row[other] == 1] for row in _DISTANCE]


class Puzzle:
    def __init__(self, start: str, goal: str, heuristic: str = "manhattan") -> None:
        if heuristic not in HEURISTICS:
            raise SettingError(
                f"The heuristic must be one of {', '.join(HEURISTICS)}, not {quoted(heuristic)}."
            )
        self.start, self.goal = _read_state(start), _read_state(goal)
        worth = _TILE_COSTS[heuristic]
        self._guesses = [
            {tile: worth[row[home]] * (tile != "_") for home, tile in enumerate(self.goal)}
            for row in _DISTANCE
        ]

    def is_solvable(self) -> bool:
        """No move changes whether an odd number of pairs of tiles is out of order."""
        start, goal = (
            sum(a > b for a, b in combinations(it.replace("_", ""), 2))
            for it in (self.start, self.goal)
        )
        return start % 2 == goal % 2

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    def successors(self, state: str) -> Iterator[tuple[str, int]]:
        for cell in _NEIGHBORS[state.index("_")]:
            tile = state[cell]
            yield state.replace("_", "?").replace(tile, "_").replace("?", tile), 1

    def heuristic(self, state: str) -> int:
        return sum(map(dict.__getitem__, self._guesses, state))


def _read_state(text: str) -> str:
    state = re.sub(r"[09xX*.-]", "_", re.sub(r"[\s,;/|\[\]()]", "", text))
    if sorted(state) != list("12345678_"):
        raise InvalidTextError(
            f"{quoted(text)} is not a puzzle. Give 1 to 8 and a gap, like 867 254 3_1."
        )
    return state
