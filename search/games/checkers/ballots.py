"""The deck of three-move openings from which tournaments draw by lot."""

from functools import cache

from search.engine.board import Board
from search.games.checkers.notation import NAME

PLIES = 3
LEFT_OUT = {
    "9-13 21-17": "10-14",
    "9-13 22-18": "5-9",
    "9-13 23-18": "10-14",
    "9-13 24-19": "10-15",
    "9-13 24-20": "12-16",
    "9-14 22-17": "12-16",
    "9-14 22-18": "12-16 14-17",
    "9-14 23-19": "10-15",
    "9-14 24-19": "10-15",
    "9-14 24-20": "12-16",
    "10-14 22-17": "12-16",
    "10-14 24-19": "11-15",
    "10-14 24-20": "12-16",
    "10-15 21-17": "9-14 12-16",
    "10-15 22-17": "9-14 12-16",
    "10-15 24-20": "11-16",
    "11-15 21-17": "10-14 12-16",
    "11-15 22-17": "12-16",
    "11-16 21-17": "10-14",
    "11-16 22-18": "10-15",
    "11-16 24-19": "10-15",
    "12-16 21-17": "10-14",
    "12-16 22-17": "9-13",
    "12-16 22-18": "10-15 11-15",
    "12-16 23-18": "9-14 10-14",
    "12-16 23-19": "16x23",
}
"""The third moves that the deck bars as lost, though they give away no man at once."""


@cache
def ballots() -> tuple[tuple[str, ...], ...]:
    """One line for each of the 156 positions."""
    boards = [Board(NAME)]
    for _ in range(PLIES):
        boards = [it.play(move) for it in boards for move in it.legal_moves()]
    barred = ([*two.split(), third] for two in LEFT_OUT for third in LEFT_OUT[two].split())
    deck, seen = [], {Board.replay(NAME, "", line).key for line in barred}
    for board in boards:
        if board.key not in seen and _lead_after_jumps(board) == 0:
            deck.append(tuple(board.moves))
        seen.add(board.key)
    return tuple(deck)


def _lead_after_jumps(board: Board) -> int:
    """In pieces, for the side to move."""
    if not board.inner.is_quiet():
        return max(-_lead_after_jumps(board.play(it)) for it in board.legal_moves())
    pieces = "".join(board.grid).lower()
    return pieces.count("xo"[board.turn]) - pieces.count("ox"[board.turn])
