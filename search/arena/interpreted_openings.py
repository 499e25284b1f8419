"""Openings for a user's own game, which no kernel can play and no weights can judge."""

import random
from collections.abc import Iterator

from search.engine.board import Board


def interpreted_openings(
    start: Board, seed: int, most_plies: int, patience: int
) -> Iterator[tuple[int, ...]]:
    """Random and distinct positions. They get longer after `patience` failures in a row."""
    rng, seen = random.Random(seed), set()
    plies, failures = start.game.opening_plies, 0
    while plies <= most_plies:
        board, codes = start, list[int]()
        while len(codes) < plies and not board.outcome:
            move = rng.choice(board.legal_moves())
            codes.append(board.game.notation.read_move(board.inner, move))
            board = board.play(move)
        if not board.outcome and board.key not in seen:
            seen.add(board.key)
            failures = 0
            yield tuple(codes)
        elif (failures := failures + 1) == patience:
            plies, failures = plies + 1, 0
    if not seen:
        yield ()  # The game is over within its first moves.
