"""Runs the searches that play with their recorder on, and reads out the tree."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from search.algorithms.machinery.recorder import ROW_WORDS, TOP_ROWS
from search.common.pacing import paced
from search.core.errors import SettingError
from search.core.scores import INFINITY, SLOWEST_WIN, WIN
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.info import Info
from search.engine.runners.base import Recording, Task
from search.lab.trace import Trace, TraceNode

USUAL_CAPACITY = 50_000
TRACE_WIN = 1e12
"""A win in n plies is this minus n, in a trace."""


class RecordingEngine(Engine):
    """An engine for one search, whose last iteration can then be read with `trace`."""

    def __init__(self, capacity: int = USUAL_CAPACITY, /, **settings: Any) -> None:
        super().__init__(**settings)
        if not self.settings.traits.is_textbook:
            raise SettingError(
                f"Only minimax and alphabeta are recorded, not {self.settings.algorithm}."
            )
        self._recording = Recording(np.zeros((capacity + TOP_ROWS, ROW_WORDS), np.int64))

    def task(self, board: Board) -> Task:
        return replace(super().task(board), recording=self._recording)

    def trace(self, info: Info) -> tuple[Trace, list[int]]:
        """The tree, with the side to move as MAX, and the move into each node below the root."""
        if not self._recording.is_whole:
            raise SettingError(f"The search ran out after depth {info.depth}; ask for that depth.")
        ply, move, before, after, score, alpha, beta = self._recording.rows[
            : self._recording.count
        ].T
        is_max_to_choose = ply % 2 == 1
        value = np.where(is_max_to_choose, score, -score)
        low, high = np.where(is_max_to_choose, [alpha, beta], [-beta, -alpha])
        columns = ply, *map(_in_units, (value, low, high)), score >= beta
        visits = [
            TraceNode(*row) for row in paced(zip(*(it.tolist() for it in columns), strict=True))
        ]

        # The nodes counted during a visit, less those of its recorded children, were left out.
        inside = [0] * (2 + int(ply.max()))
        sizes = (after - before)[::-1].tolist()
        for visit, size in paced(zip(reversed(visits), sizes, strict=True)):
            visit.unrecorded, inside[visit.ply + 1] = size - inside[visit.ply + 1], 0
            inside[visit.ply] += size + 1
        trace = Trace([TraceNode(0, max(it.value for it in visits if it.ply == 1)), *visits])
        trace.mark_bounds()
        return trace, move.tolist()


def _in_units(scores: Any) -> Any:
    size = np.abs(scores)
    magnitude = np.where(size >= SLOWEST_WIN, TRACE_WIN - (WIN - size), size / 100)
    return np.sign(scores) * np.where(size >= INFINITY, math.inf, magnitude)
