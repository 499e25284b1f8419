"""Counts the pieces along a line, in a game where they are captured."""

from collections.abc import Iterator, Sequence

from search.engine.board import Board


def lead(board: Board, seat: int) -> int:
    pieces = board.game.notation.pieces(board.inner).lower()
    return pieces.count("xo"[seat]) - pieces.count("ox"[seat])


def last_gain(board: Board, line: Sequence[str]) -> tuple[int, int]:
    """The pieces that the side to move gains by a line, and the ply from which that stays so."""
    gain, since = 0, 0
    for now, ply in _gains(board, line):
        if now != gain:
            gain, since = now, ply
    return gain, since


def first_gain(board: Board, line: Sequence[str]) -> tuple[int, int]:
    """The pieces that the side to move is the first to win and keep, and at which ply."""
    gains = list(_gains(board, line))
    for at, (gain, ply) in enumerate(gains):
        if all(later > 0 for later, _ in gains[at:]):
            return min(gain, gains[-1][0]), ply
    return 0, 0


def _gains(board: Board, line: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A position in the middle of an exchange does not count."""
    seat = board.turn
    start = lead(board, seat)
    for ply, move in enumerate(line, 1):
        board = board.unclaimed().play(move)
        if board.inner.is_quiet():
            yield lead(board, seat) - start, ply
