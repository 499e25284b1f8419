"""Runs a student's function on boards that note what is played and evaluated."""

import math
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any, Self

from search.core.errors import described
from search.engine.board import Board
from search.homework.trial import GameNode, Trial, TrialRun
from search.own.errors import CodeError, blamed

Homework = Callable[[Board, int, Callable[[Board], float]], object]

PLIES_TO_PEEK = 2
"""A search may make the children of a leaf before it sees that it has no use for them."""
TOO_DEEP = "it went past the depth that it was given"


class _TooDeep(BaseException):
    """Ends a search that might never end. `except Exception` in a student's code lets it by."""


class _Watcher:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.is_too_deep, self.is_done = trial, False, False
        self.played: dict[GameNode, None] = {}
        self.evaluated: dict[GameNode, None] = {}

    def board(self, node: GameNode, previous: Board | None) -> "_WatchedBoard":
        board = object.__new__(_WatchedBoard)
        vars(board).update(vars(node.board), previous=previous, _node=node, _watcher=self)
        return board

    def evaluate(self, board: Board) -> float:
        if not isinstance(board, Board):
            raise TypeError(f"evaluate takes a board, not {described(board)}")
        node = self._find(board)
        self.evaluated[node] = None
        self.limit(node, self.trial.depth)
        return self.trial.value(node)

    def limit(self, node: GameNode, plies: int) -> None:
        if node.ply > plies and not self.is_done:
            self.is_too_deep = True
            raise _TooDeep

    def _find(self, board: Board) -> GameNode:
        if isinstance(board, _WatchedBoard) and board._watcher is self:
            return board._node
        # It was built from text, or kept from an earlier call.
        alike = self.trial.by_position.get(board.position, [])
        unseen = (it for it in alike if it not in self.evaluated and self.trial.is_leaf(it))
        return next(unseen, None) or (alike[0] if alike else GameNode(board))


class _WatchedBoard(Board):
    _node: GameNode
    _watcher: _Watcher

    def legal_moves(self) -> list[str]:
        return list(self._node.moves)

    def play(self, move: Any) -> Any:
        node = self._node
        is_plain = isinstance(move, str) and move in node.moves
        child = node.child(move if is_plain else node.board.play(move).last_move or "")
        self._watcher.played[child] = None
        self._watcher.limit(child, self._watcher.trial.depth + PLIES_TO_PEEK)
        return self._watcher.board(child, self)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> Any:
        return self._node.board.__reduce__()


# Python's messages name the class, and a student knows only this one.
_WatchedBoard.__name__ = Board.__name__


def watch(function: Homework, trial: Trial) -> TrialRun:
    watcher, value, error = _Watcher(trial), None, ""
    try:
        with blamed(function), suppress(_TooDeep):
            returned = function(watcher.board(trial.root, None), trial.depth, watcher.evaluate)
            value = _number(returned, function)
    except CodeError as failure:
        error = str(failure)
    watcher.is_done = True
    if watcher.is_too_deep:
        value, error = None, TOO_DEEP
    return TrialRun(value, list(watcher.evaluated), tuple(watcher.played), error)


def _number(returned: object, function: Homework) -> float:
    if isinstance(returned, Real | Decimal) and not isinstance(returned, bool):
        if not math.isnan(returned):
            return float(returned)
        raise CodeError.at(function, "it returned NaN, as ∞ − ∞ or 0 × ∞ would give")
    if returned is None:
        raise CodeError.at(function, "it returned None; is a `return` missing?")
    advice = "return the value alone, with no move"
    raise CodeError.at(function, f"it returned {described(returned)}; {advice}")
