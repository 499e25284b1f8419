"""What a player says of the search behind its move."""

import contextlib
from itertools import pairwise
from typing import NamedTuple

from search.core.errors import InputError
from search.engine.board import Board
from search.engine.info import Info
from search.notation.numbers import read_number

FIELDS = frozenset({"depth", "score", "pv"})
MAX_NUMBER = 10**18


class MoveReport(NamedTuple):
    ply: int
    """That of the move, counting from 1."""
    depth: int | None
    score: float | None
    pv: tuple[str, ...]

    @classmethod
    def of(cls, board: Board, info: Info) -> "MoveReport | None":
        """Nothing, for a player that gave only its move."""
        report = cls(len(board.moves) + 1, info.depth or None, info.score, tuple(info.pv))
        return report if info.depth or info.score is not None or info.pv[1:] else None

    def __str__(self) -> str:
        score = None if self.score is None else f"{self.score:g}"
        parts = {"depth": self.depth, "score": score, "line": " ".join(self.pv) or None}
        return ", ".join(f"{name} {it}" for name, it in parts.items() if it is not None)


def read_info(board: Board, words: list[str]) -> MoveReport:
    """From `info depth 4 score 1.5 pv 4 4 3`. What is unreadable or illegal is left out."""
    end = words.index("pv") if "pv" in words else len(words)
    numbers = {}
    for name, text in pairwise(words[:end]):
        with contextlib.suppress(InputError):
            if abs(number := read_number(text)) <= MAX_NUMBER:
                numbers[name] = float(number)
    after = board
    with contextlib.suppress(InputError):
        for move in words[end + 1 :]:
            after = after.play(move)
    depth, played = numbers.get("depth"), len(board.moves)
    pv = tuple(after.moves[played:])
    return MoveReport(played + 1, None if depth is None else int(depth), numbers.get("score"), pv)
