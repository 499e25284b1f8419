"""Who will run out of good moves first. Both the features and the value network ask."""

from search.games.checkers.bitboard import BOARD, rows
from search.native import inline

OWN_SYSTEM = rows(0, 2, 4, 6)
"""Every step enters or leaves these rows, so the count of pieces there turns odd and even."""


@inline
def safe_targets(own: int, other: int, kings: int, step: int) -> tuple[int, int]:
    """Where a step forward, and a king's step back, along one diagonal cannot be jumped at once."""
    across = 9 - step
    empty, hostile_kings = BOARD ^ (own | other), other & kings
    # Along the diagonal of the step, the square just left is always free to land on.
    exposed = other >> across & empty << across | hostile_kings << across & empty >> across
    forward = own << step & empty & ~(exposed | other >> step)
    backward = (own & kings) >> step & empty & ~(exposed | hostile_kings << step)
    return forward, backward


@inline
def safe_squares(own: int, other: int, kings: int) -> int:
    right, back_left = safe_targets(own, other, kings, 4)
    left, back_right = safe_targets(own, other, kings, 5)
    return right | left | back_left | back_right
