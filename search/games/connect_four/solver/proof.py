"""The solver's search. It only ever asks whether a score is at least some target."""

from search.games.connect_four.bitboard import CELLS, RIGHT, playable_cells, winning_cells
from search.games.connect_four.solver.book import BOOK_PLY, NOT_IN_BOOK, book_score
from search.games.connect_four.solver.memo import (
    NOTHING_KNOWN,
    Memo,
    best_column,
    key_of,
    lower_bound,
    upper_bound,
)
from search.games.connect_four.solver.moves import Proof, safe_moves
from search.games.connect_four.solver.pairing import pairing_limit
from search.native import Buffer, bit_length, inline, kernel, popcount

# The horizon is how many plies remain until the target is decided. Each of these costs more than
# it saves when fewer remain: using the table, looking up the children, and sharing out work.
TABLE_HORIZON = 4
LOOKAHEAD_HORIZON = 12
SHARING_HORIZON = 16


@inline
def win_score(ply: int) -> int:
    """The score for winning with the next stone, when `ply` are on the board."""
    return (CELLS + 1 - ply) >> 1


@kernel
def probe(own: int, other: int, target: int, proof: Proof, memo: Memo, book: Buffer) -> int:
    """A bound on the score of any position that is not yet won, as `_prove` gives it."""
    occupied = own | other
    ply, threats = popcount(occupied), winning_cells(own, occupied)
    proof.spend(1)
    if threats & playable_cells(occupied):
        return win_score(ply)
    if ply == CELLS:
        return 0
    their_threats = winning_cells(other, occupied)
    if not safe_moves(occupied, their_threats):
        return -win_score(ply + 1)
    return _prove(own, other, their_threats, ply, target, proof, memo, book)


@kernel
def _prove(
    own: int, other: int, their_threats: int, ply: int, target: int,
    proof: Proof, memo: Memo, book: Buffer,
) -> int:  # fmt: skip
    """A lower bound of at least `target`, or an upper bound below it.

    The side to move cannot win at once, and has a move that does not lose at once.
    """
    # 1. Neither side wins with its next stone, which limits the score both ways.
    lower, upper = -win_score(ply + 3), win_score(ply + 2)
    if ply >= CELLS - 2:
        return 0
    if lower >= target or upper < target:
        return lower if lower >= target else upper
    proof.spend(1)

    # 2. The book has most positions of one length. A forced move is just played.
    occupied = own | other
    score = book_score(book, own, occupied) if ply == BOOK_PLY else NOT_IN_BOOK
    if score != NOT_IN_BOOK:
        return score
    moves = safe_moves(occupied, their_threats)
    if (moves & (moves - 1)) == 0:
        after = winning_cells(own | moves, occupied | moves)
        if not safe_moves(occupied | moves, after):
            return upper
        return -_prove(other, own | moves, after, ply + 1, 1 - target, proof, memo, book)

    # 3. Pairing or the table may know enough.
    if target >= 0:
        upper = min(upper, pairing_limit(own, other, their_threats, ply))
        if upper < target:
            return upper
    horizon = CELLS - ply - 2 * max(target - 1, -target)
    key = key_of(own, occupied, ply)
    entry = memo.recall(key) if horizon >= TABLE_HORIZON else NOTHING_KNOWN
    lower, upper = max(lower, lower_bound(entry)), min(upper, upper_bound(entry))
    if lower >= target or upper < target:
        return lower if lower >= target else upper

    # 4. A move that leaves the opponent no safe reply wins. Without one, a win takes longer.
    column = best_column(entry)
    count = proof.line_up(own, occupied, their_threats, ply, column, memo)
    if count == 0:
        return win_score(ply + 2)
    upper = min(upper, win_score(ply + 4))
    if upper < target:
        return upper
    score = _known_reply(own, other, ply, target, count, horizon, proof, memo)
    if score >= target:
        return score

    # 5. Search the moves. A later one that another thread is busy with is put off, once.
    queue, first_round, nodes_before = proof.queue[ply], count, proof.nodes
    best, index = -CELLS, 0
    is_shared = proof.is_shared and horizon >= SHARING_HORIZON
    while index < count and best < target:
        cell = queue[index] & 63
        move, index = 1 << cell, index + 1
        claim = key_of(other, occupied | move, ply + 1) if is_shared else 0
        if is_shared:
            if 1 < index <= first_round and memo.is_claimed(claim):
                queue[count] = cell
                count += 1
                continue
            memo.set_claim(claim, True)
        after = proof.threats[ply][cell // RIGHT]
        score = -_prove(other, own | move, after, ply + 1, 1 - target, proof, memo, book)
        if is_shared:
            memo.set_claim(claim, False)
        if proof.interrupted:
            return 0
        best = max(best, score)
        if score >= target:
            column = cell // RIGHT

    if horizon >= TABLE_HORIZON:
        lower, upper = (best, upper) if best >= target else (lower, best)
        memo.record(key, lower, upper, column, bit_length(proof.nodes - nodes_before))
    return best


@inline
def _known_reply(
    own: int, other: int, ply: int, target: int, count: int, horizon: int, proof: Proof, memo: Memo
) -> int:
    """A lower bound that some move is known to reach without being searched."""
    for item in proof.queue[ply][: count if target <= 1 else 0]:
        mine, threats = own | 1 << (item & 63), proof.threats[ply][(item & 63) // RIGHT]
        if not threats & playable_cells(mine | other):
            score = -pairing_limit(other, mine, threats, ply + 1)
            if score >= target:
                return score
    for item in proof.queue[ply][: count if horizon >= LOOKAHEAD_HORIZON else 0]:
        score = -upper_bound(memo.recall(key_of(other, own | other | 1 << (item & 63), ply + 1)))
        if score >= target:
            return score
    return -CELLS
