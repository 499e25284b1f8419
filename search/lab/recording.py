"""Runs the searches that play with their recorder on, and reads out the tree."""

import math
from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from search.algorithms.machinery import exits
from search.algorithms.machinery.recorder import LAST, PROBE, ROW_WORDS, TOP_ROWS, TRIAL
from search.algorithms.registry import DepthFirst
from search.core.errors import SettingError
from search.core.scores import INFINITY, SLOWEST_WIN, WIN
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.info import Info
from search.engine.runners.base import Recording, Task
from search.lab.trace import Role, Trace, TraceNode
from search.process.pacing import paced

USUAL_CAPACITY = 50_000
TRACE_WIN = 1e12
"""A win in n plies is this minus n, in a trace."""

_ROLES: dict[int, Role] = {LAST: "", TRIAL: "trial", PROBE: "probe"}
_EXITS = {way: name.lower() for name, way in vars(exits).items() if name.isupper() and way}


class RecordingEngine(Engine):
    """An engine for one search, whose last iteration can then be read with `trace`."""

    def __init__(self, capacity: int = USUAL_CAPACITY, /, **settings: Any) -> None:
        super().__init__(**settings)
        if not isinstance(self.settings.traits, DepthFirst):
            raise SettingError(
                f"Only depth-first searches are recorded, not {self.settings.algorithm}."
            )
        self._recording = Recording(np.zeros((capacity + TOP_ROWS, ROW_WORDS), np.int64))

    def task(self, board: Board) -> Task:
        self._board = board
        return replace(super().task(board), recording=self._recording)

    @property
    def is_whole(self) -> bool:
        """Whether the iteration that it recorded came to its end."""
        return self._recording.is_whole

    def trace(self, info: Info) -> tuple[Trace, list[int]]:
        """The tree, with the side to move as MAX, and the move into each node below the root."""
        if not self.is_whole:
            raise SettingError(f"The search ran out after depth {info.depth}; ask for that depth.")
        rows = self._recording.rows[: self._recording.count]
        ply, move, before, after, score, alpha, beta, depth, way, role = rows.T
        sides = [True, *self._board.game.call(_sides, self._board, ply.tolist(), move.tolist())]
        choosers = _choosers(ply.tolist(), sides)
        # `pvs` fills in a node's row itself, as its opponent would see it.
        is_for_max = np.where(way != exits.UNNAMED, np.logical_not(sides[1:]), choosers)
        value = np.where(is_for_max, score, -score)
        low, high = np.where(is_for_max, [alpha, beta], [-beta, -alpha])
        columns = (it.tolist() for it in (ply, *_in_units([value, low, high]), depth, way, role))
        visits = [
            TraceNode(
                ply, value, alpha, beta, role=_ROLES[role], depth=depth, exit=_EXITS.get(way, "")
            )
            for ply, value, alpha, beta, depth, way, role in paced(zip(*columns, strict=True))
        ]
        _count_unrecorded(visits, (after - before).tolist())
        best = max(it.value for it in visits if it.ply == 1 and not it.role)
        trace = Trace([TraceNode(0, best, depth=info.depth), *visits])
        trace.sides = [] if self._board.game.is_builtin else sides
        _mark_cuts(trace.visits, choosers)
        if self.settings.traits.is_textbook:
            trace.mark_bounds()
        else:
            _mark_bounds_by_window(trace.visits)
        return trace, move.tolist()


def _sides(root: Board, plies: list[int], moves: list[int]) -> list[bool]:
    """For each node of a recorded tree, whether the root's side is to move there."""
    if root.game.is_builtin:
        return [it % 2 == 0 for it in plies]
    line, sides = [root], []
    for ply, move in zip(plies, moves, strict=True):
        board = line[ply - 1]
        board.legal_moves()  # A user's game knows a move's text once it has listed it.
        line[ply:] = [board.play(board.line([move])[0])]
        sides.append(line[ply].turn == root.turn)
    return sides


def _count_unrecorded(visits: list[TraceNode], sizes: list[int]) -> None:
    """The nodes counted during a visit, less those of its recorded children, were left out."""
    inside: Counter[int] = Counter()
    for visit, size in paced(zip(reversed(visits), reversed(sizes), strict=True)):
        visit.unrecorded = size - inside.pop(visit.ply + 1, 0)
        inside[visit.ply] += size + (not visit.role)


def _choosers(plies: list[int], sides: list[bool]) -> list[bool]:
    """For each node below the root, whether its parent is MAX."""
    path, choosers = {0: True}, []
    for ply, side in zip(plies, sides[1:], strict=True):
        path[ply] = side
        choosers.append(path[ply - 1])
    return choosers


def _mark_cuts(visits: list[TraceNode], choosers: list[bool]) -> None:
    path = {0: visits[0]}
    for visit, is_max in paced(zip(visits[1:], choosers, strict=True)):
        path[visit.ply] = visit
        if not visit.role:
            # A selective search may give a child a narrower window than the parent's own.
            window = path[visit.ply - 1] if visit.exit else visit
            visit.causes_cut = visit.value >= window.beta if is_max else visit.value <= window.alpha


def _mark_bounds_by_window(visits: list[TraceNode]) -> None:
    """A selective search takes any value outside its window for a bound, unless it is a leaf's."""
    for visit, following in paced(zip_longest(visits, visits[1:])):
        is_leaf = not (visit.unrecorded or (following and following.ply > visit.ply))
        if not (is_leaf and visit.exit in ("", "game_over", "repetition", "oracle", "horizon")):
            is_low, is_high = visit.value <= visit.alpha, visit.value >= visit.beta
            visit.bound = "≤" if is_low else "≥" if is_high else ""


def _in_units(scores: Any) -> Any:
    size = np.abs(scores)
    magnitude = np.where(size >= SLOWEST_WIN, TRACE_WIN - (WIN - size), size / 100)
    return np.sign(scores) * np.where(size >= INFINITY, math.inf, magnitude)
