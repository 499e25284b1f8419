"""Checks a line of written moves against the rules. The draw rules are claims, and are left out."""

from typing import NamedTuple

from search.core.errors import AmbiguousMoveError, InputError
from search.games.checkers import notation
from search.games.checkers.position import CheckersPosition
from search.process.pacing import paced

MAX_ROUTES_IN_DOUBT = 64


class _Trail(NamedTuple):
    position: CheckersPosition
    move: int = 0
    before: "_Trail | None" = None


def replay(
    start: CheckersPosition, moves: list[str], plies_before: int, place: str
) -> list[tuple[CheckersPosition, str]]:
    """Each move written out in full, with the position that it was played in.

    A short capture may fit two routes. Both are followed, until a later move rules one out.
    """
    trails, doubt = [_Trail(start)], ""
    for number, text in enumerate(paced(moves), plies_before + 1):
        longer, refusal = {}, None
        for trail in trails:
            try:
                options = [notation.read_move(trail.position, text)]
            except AmbiguousMoveError as error:
                options = notation.fitting_moves(trail.position, text)
                doubt = f"ply {number}{place}: {error}"
            except InputError as error:
                options, refusal = [], error
            for move in options:
                after = trail.position.play(move)
                longer[after] = _Trail(after, move, trail)
        if not longer:
            raise InputError(f"ply {number}{place}: {refusal}")
        trails = list(longer.values())
        if len(trails) > MAX_ROUTES_IN_DOUBT:
            break
    if len(trails) > 1:
        raise InputError(doubt)

    played, trail = [], trails[0]
    while before := trail.before:
        played.append((before.position, notation.write_move(before.position, trail.move)))
        trail = before
    return played[::-1]
