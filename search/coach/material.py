"""Counts the pieces along a line, in a game where they are captured."""

from collections.abc import Sequence

from search.core.words import spelled
from search.engine.board import Board


def lead(board: Board, seat: int) -> int:
    pieces = board.game.notation.pieces(board.inner).lower()
    return pieces.count("xo"[seat]) - pieces.count("ox"[seat])


def last_gain(board: Board, line: Sequence[str]) -> tuple[int, int]:
    """The pieces that the side to move gains by a line, and the ply from which that stays so.

    A position in the middle of an exchange does not count.
    """
    seat, gain, since = board.turn, 0, 0
    start = lead(board, seat)
    for ply, move in enumerate(line, 1):
        board = board.unclaimed().play(move)
        if board.inner.is_quiet() and (now := lead(board, seat) - start) != gain:
            gain, since = now, ply
    return gain, since


def pieces_in_words(count: int) -> str:
    return "a piece" if count == 1 else f"{spelled(count)} pieces"
