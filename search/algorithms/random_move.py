"""No search at all: the baseline that any other player should beat."""

import random

from search.core.position import Position, legal_moves


def random_move(position: Position, seed: int) -> int:
    """Any legal move, all as likely. The same seed gives the same move in the same position."""
    return random.Random(f"{seed} {position.key()}").choice(legal_moves(position))
