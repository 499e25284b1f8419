"""The solver's transposition table: proven bounds on scores, which never go stale.

An entry is one word, which threads therefore read and write whole. A position's key is mixed by a
one-to-one map. The low bits of the result, at least 9, pick a bucket and the other 40 are kept, so
an entry can never be mistaken for another position's.

    key (40 bits) | effort (6) | upper bound + 32 (6) | lower bound + 32 (6)
"""

from typing import NamedTuple

from search.games.connect_four.bitboard import FIRST_COLUMN, RIGHT, WIDTH
from search.native import Buffer, inline, integers, methods, prefetch

SOLVER_TABLE_BYTES = 64 << 20
KEY_BITS = 49
_FEWEST_BUCKET_BITS = 9
_ODD_MULTIPLIER = 0x13C6EF372FE95
MIRRORED_UNTIL_PLY = 12
"""Later on, a position and its mirror image hardly ever turn up in one search."""
NOTHING_KNOWN = 63 << 6
CLAIM_SLOTS = 1 << 12
NEAR_BUCKETS = 1 << 15
"""Positions near the horizon share these first buckets, which fit in the processor's cache."""


@inline
def mirrored(bits: int) -> int:
    image = 0
    for column in range(WIDTH):
        image = image << RIGHT | bits >> column * RIGHT & (2 * FIRST_COLUMN + 1)
    return image


@inline
def key_of(own: int, occupied: int, ply: int) -> int:
    key = own + occupied
    if ply < MIRRORED_UNTIL_PLY:
        key = min(key, mirrored(key))
    key = key * _ODD_MULTIPLIER & ((1 << KEY_BITS) - 1)
    return key ^ key >> 27  # Only a product's high bits depend on the whole board.


@inline
def lower_bound(entry: int) -> int:
    return (entry & 63) - 32


@inline
def upper_bound(entry: int) -> int:
    return (entry >> 6 & 63) - 32


@methods
class SolverTable(NamedTuple):
    """Two entries a bucket. The first `CLAIM_SLOTS` words say what other threads are busy with."""

    slots: Buffer
    buckets: int

    def bucket_index(self, key: int, is_near: bool) -> int:
        buckets = min(self.buckets, NEAR_BUCKETS) if is_near else self.buckets
        return CLAIM_SLOTS + 2 * (key & (buckets - 1))

    def prefetch_bounds(self, key: int, is_near: bool) -> None:
        prefetch(self.slots, self.bucket_index(key, is_near))

    def probe_bounds(self, key: int, is_near: bool) -> int:
        index, kept = self.bucket_index(key, is_near), key >> _FEWEST_BUCKET_BITS
        first, second = self.slots[index], self.slots[index + 1]
        entry = first if first >> 18 == kept else second
        return entry if (entry >> 18 == kept) & (entry != 0) else NOTHING_KNOWN

    def store_bounds(self, key: int, is_near: bool, lower: int, upper: int, effort: int) -> None:
        """Replace this position's entry or else the one that took less effort to prove."""
        index, kept = self.bucket_index(key, is_near), key >> _FEWEST_BUCKET_BITS
        first, second = self.slots[index], self.slots[index + 1]
        is_second = (second >> 18 == kept) | ((second >> 12 & 63) < (first >> 12 & 63))
        index += is_second & (first >> 18 != kept)
        self.slots[index] = kept << 18 | effort << 12 | (upper + 32) << 6 | (lower + 32)

    def is_claimed(self, key: int) -> bool:
        return self.slots[key >> 20 & (CLAIM_SLOTS - 1)] == key

    def set_claim(self, key: int, is_held: bool) -> None:
        self.slots[key >> 20 & (CLAIM_SLOTS - 1)] = key * is_held


def new_solver_table(size_bytes: int) -> SolverTable:
    buckets = 1 << max((size_bytes // 16).bit_length() - 1, _FEWEST_BUCKET_BITS)
    return SolverTable(integers(CLAIM_SLOTS + 2 * buckets), buckets)
