"""Checkers moves: how one is packed into an integer, and how they are all found.

    bits 0–5     the starting square
    bits 6–23    the direction of each hop, two bits each (a capture has at most nine hops)
    bits 24–29   the final square
    bits 30–60   the bitboard of captured pieces (none is ever on the last row)

Two routes that capture the same pieces differ in their directions, so they are two moves.
"""

from search.games.checkers.bitboard import BOARD, STEPS, shifted
from search.native import Buffer, inline, lowest_bit, popcount

_DIRECTIONS, _TARGET, _CAPTURED = 6, 24, 30
_SQUARE_MASK = 63


@inline
def origin(move: int) -> int:
    return move & _SQUARE_MASK


@inline
def target(move: int) -> int:
    return move >> _TARGET & _SQUARE_MASK


@inline
def captured(move: int) -> int:
    return move >> _CAPTURED


@inline
def first_hop(move: int) -> int:
    """The starting square and first direction, as a number below 256."""
    return move & 255


def path(move: int) -> list[int]:
    """The bit index of every square that the piece stands on, in order."""
    visited = [origin(move)]
    for hop in range(popcount(captured(move))):
        visited.append(visited[-1] + 2 * STEPS[move >> (_DIRECTIONS + 2 * hop) & 3])
    return visited if captured(move) else [origin(move), target(move)]


@inline
def generate_steps(own: int, other: int, kings: int, moves: Buffer) -> int:
    """Write the moves that capture nothing."""
    empty = BOARD ^ (own | other)
    count = 0
    for direction in range(4):
        step = STEPS[direction]
        pieces = (own if step > 0 else own & kings) & shifted(empty, -step)
        while pieces:
            square = lowest_bit(pieces)
            moves[count] = square | direction << _DIRECTIONS | (square + step) << _TARGET
            count += 1
            pieces &= pieces - 1
    return count


@inline
def generate_captures(pieces: int, own: int, other: int, kings: int, moves: Buffer) -> int:
    """Write every complete capture by `pieces`.

    The list is its own work queue. A capture that can go on is replaced by its first continuation,
    and the others join the end. A man cannot go on from the king row, as it only jumps forward.
    """
    count = 0
    while pieces:
        moves[count] = lowest_bit(pieces) | lowest_bit(pieces) << _TARGET
        count += 1
        pieces &= pieces - 1

    finished = 0
    while finished < count:
        move = moves[finished]
        mover, square = 1 << origin(move), 1 << target(move)
        empty = BOARD ^ (own | other) | mover
        prey = other ^ captured(move)
        hops = popcount(captured(move))
        continued = False
        for direction in range(4 if mover & kings else 2):
            step = STEPS[direction]
            victim = shifted(square, step) & prey
            if shifted(victim, step) & empty:
                longer = move | direction << (_DIRECTIONS + 2 * hops) | victim << _CAPTURED
                moves[count if continued else finished] = longer + (2 * step << _TARGET)
                count += continued
                continued = True
        finished += not continued
    return count
