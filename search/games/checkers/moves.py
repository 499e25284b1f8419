"""Checkers moves: how one is packed into an integer, and how they are all found.

    bits 0–5     the starting square
    bits 6–23    the direction of each hop, two bits each (a capture has at most nine hops)
    bits 24–29   the final square
    bits 30–60   the bitboard of captured pieces (none is ever on the last row)

Two routes that capture the same pieces differ in their directions, so they are two moves.
"""

from search.games.checkers.bitboard import BOARD, STEPS, jumpers, shifted
from search.native import Buffer, inline, lowest_bit, popcount

_DIRECTIONS, _TARGET, _CAPTURED = 6, 24, 30
_SQUARE_MASK = 63
_USUALLY_SKIPPED = 3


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
def _step_of(direction: int) -> int:
    """`STEPS[direction]`, with no branch."""
    return (4 + (direction & 1)) * (1 - (direction & 2))


@inline
def _step_from(square: int, direction: int) -> int:
    staying = square * (1 + (1 << _TARGET))
    return staying + (direction << _DIRECTIONS) + (_step_of(direction) << _TARGET)


@inline
def _steppers_to(direction: int, own: int, other: int, kings: int) -> int:
    """The pieces that can step in one direction."""
    step = _step_of(direction)
    return (own if step > 0 else own & kings) & shifted(BOARD ^ (own | other), -step)


@inline
def generate_steps(own: int, other: int, kings: int, moves: Buffer) -> int:
    """Write the moves that capture nothing."""
    count = 0
    for direction in range(4):
        pieces = _steppers_to(direction, own, other, kings)
        while pieces:
            moves[count] = _step_from(lowest_bit(pieces), direction)
            count += 1
            pieces &= pieces - 1
    return count


@inline
def pick_step(own: int, other: int, kings: int, random_bits: int) -> int:
    """The move `random_bits` / 2³² of the way down `generate_steps`'s list, found by counting."""
    total = 0
    for direction in range(4):
        total += popcount(_steppers_to(direction, own, other, kings))
    place = random_bits * total >> 32
    chosen = pieces = skipped = listed = 0
    for direction in range(4):
        able = _steppers_to(direction, own, other, kings)
        if place >= listed:
            chosen, pieces, skipped = direction, able, place - listed
        listed += popcount(able)
    # Few pieces are ever skipped, and a loop of fixed length has no branch to mispredict.
    for count in range(_USUALLY_SKIPPED):
        pieces &= pieces - (skipped > count)
    for _ in range(_USUALLY_SKIPPED, skipped):
        pieces &= pieces - 1
    return _step_from(lowest_bit(pieces), chosen)


@inline
def _open_hops(move: int, own: int, other: int, kings: int) -> int:
    """A bit for each direction in which a capture can go on."""
    empty, prey = BOARD ^ (own | other) | 1 << origin(move), other ^ captured(move)
    hops = 0
    for direction in range(4):
        step = _step_of(direction)
        hops |= (shifted(shifted(empty, -step) & prey, -step) >> target(move) & 1) << direction
    return hops if kings >> origin(move) & 1 else hops & 3


@inline
def _hop(move: int, direction: int) -> int:
    step, slot = _step_of(direction), _DIRECTIONS + 2 * popcount(captured(move))
    return (move | direction << slot | 1 << target(move) + step + _CAPTURED) + (2 * step << _TARGET)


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
        hops = _open_hops(move, own, other, kings)
        while hops:
            others = hops & (hops - 1)
            while others:
                moves[count] = _hop(move, lowest_bit(others))
                count += 1
                others &= others - 1
            move = _hop(move, lowest_bit(hops))
            hops = _open_hops(move, own, other, kings)
        moves[finished] = move
        finished += 1
    return count


@inline
def lone_jump(own: int, other: int, kings: int) -> int:
    """Where a capture is due: that move, if it is the only one and takes one piece. Otherwise 0."""
    piece, empty = jumpers(own, other, kings), BOARD ^ (own | other)
    is_king = piece & kings != 0
    landing = _landings(piece, is_king, other) & empty
    # The piece's own square still looks full, so a king cannot jump back over the same piece.
    if piece & piece - 1 | landing & landing - 1 | _landings(landing, is_king, other) & empty:
        return 0
    start, end = lowest_bit(piece), lowest_bit(landing)
    step, taken = end - start >> 1, 1 << (start + end >> 1)
    direction = (step & 1) + 2 * (step < 0)
    return start | direction << _DIRECTIONS | end << _TARGET | taken << _CAPTURED


@inline
def _landings(piece: int, is_king: bool, other: int) -> int:
    """The squares beyond each piece of `other` that `piece` could jump, empty or not."""
    up = (piece << 4 & other) << 4 | (piece << 5 & other) << 5
    down = (piece >> 4 & other) >> 4 | (piece >> 5 & other) >> 5
    return up | down * is_king
