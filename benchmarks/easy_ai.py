"""easyAI's search of Connect Four, with its nodes counted."""

from collections.abc import Callable
from typing import Any

import easyAI
from easyAI.games import ConnectFour


def negamax_nodes(
    depth: int, scoring: Callable[[Any], float] | None = None, opening: str = ""
) -> int:
    visited = 0

    class Counted(ConnectFour):  # type: ignore[misc]
        def make_move(self, column: Any) -> None:
            nonlocal visited
            visited += 1
            super().make_move(column)

    game = Counted([None, None])
    for column in opening:
        game.play_move(int(column) - 1)
    easyAI.Negamax(depth, scoring)(game)
    return visited
