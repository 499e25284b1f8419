"""Counts the pieces along a line, in a game where they are captured."""

from collections.abc import Iterator, Sequence
from typing import Any

from search.core.game import Game
from search.core.position import Position
from search.engine.board import Board


def lead(game: Game[Any], position: Position, seat: int) -> int:
    pieces = game.notation.pieces(position).lower()
    return pieces.count("xo"[seat]) - pieces.count("ox"[seat])


def last_gain(board: Board, line: Sequence[int]) -> tuple[int, int]:
    """The pieces that the side to move gains by a line, and the ply from which that stays so."""
    gain, since = 0, 0
    for now, ply in gains(board, line):
        if now != gain:
            gain, since = now, ply
    return gain, since


def first_gain(board: Board, line: Sequence[int]) -> tuple[int, int]:
    """The pieces that the side to move is the first to win and keep, and at which ply."""
    found = list(gains(board, line))
    for at, (gain, ply) in enumerate(found):
        if all(later > 0 for later, _ in found[at:]):
            return min(gain, found[-1][0]), ply
    return 0, 0


def gains(board: Board, line: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The mover's gain so far, and the ply, at each position that is not in mid-exchange."""
    position, start = board.inner, lead(board.game, board.inner, board.turn)
    for ply, move in enumerate(line, 1):
        if (position := position.play(move)).is_quiet():
            yield lead(board.game, position, board.turn) - start, ply
