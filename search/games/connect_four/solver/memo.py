"""The solver's table: proven bounds on scores. They hold for ever, so it never has to be emptied.

An entry is one word, which threads therefore read and write whole. A position's key is mixed by a
one-to-one map. The high bits of the result pick a bucket and the low 40 are kept, so an entry can
never be mistaken for another position's.

    key (40 bits) | effort (6) | column + 1 (3) | upper bound + 32 (6) | lower bound + 32 (6)
"""

from typing import NamedTuple

from search.games.connect_four.bitboard import FIRST_COLUMN, RIGHT, WIDTH
from search.native import Buffer, inline, integers, methods, prefetch

SOLVER_TABLE_BYTES = 64 << 20
KEY_BITS = 49
_KEPT = (1 << 40) - 1
_ODD_MULTIPLIER = 0x13C6EF372FE95
MIRRORED_UNTIL_PLY = 12
"""Later on, a position and its mirror image hardly ever turn up in one search."""
NOTHING_KNOWN = 63 << 6
CLAIM_SLOTS = 1 << 12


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
    return key * _ODD_MULTIPLIER & ((1 << KEY_BITS) - 1)


@inline
def lower_bound(entry: int) -> int:
    return (entry & 63) - 32


@inline
def upper_bound(entry: int) -> int:
    return (entry >> 6 & 63) - 32


@inline
def best_column(entry: int) -> int:
    """The column that last proved a lower bound, or −1."""
    return (entry >> 12 & 7) - 1


@methods
class Memo(NamedTuple):
    """Two entries a bucket. The first `CLAIM_SLOTS` words say what other threads are busy with."""

    slots: Buffer
    shift: int

    def home(self, key: int) -> int:
        return CLAIM_SLOTS + 2 * (key >> self.shift)

    def expect(self, key: int) -> None:
        prefetch(self.slots, self.home(key))

    def recall(self, key: int) -> int:
        first, second = self.slots[self.home(key)], self.slots[self.home(key) + 1]
        entry = first if first >> 21 == (key & _KEPT) else second
        return entry if entry >> 21 == (key & _KEPT) and entry else NOTHING_KNOWN

    def record(self, key: int, lower: int, upper: int, column: int, effort: int) -> None:
        """Replace this position's entry or else the one that took less effort to prove."""
        index = self.home(key)
        first, second = self.slots[index], self.slots[index + 1]
        if first >> 21 != (key & _KEPT):
            index += second >> 21 == (key & _KEPT) or (second >> 15 & 63) < (first >> 15 & 63)
        bounds = (column + 1) << 12 | (upper + 32) << 6 | (lower + 32)
        self.slots[index] = (key & _KEPT) << 21 | effort << 15 | bounds

    def is_claimed(self, key: int) -> bool:
        return self.slots[key >> 20 & (CLAIM_SLOTS - 1)] == key

    def set_claim(self, key: int, is_held: bool) -> None:
        self.slots[key >> 20 & (CLAIM_SLOTS - 1)] = key * is_held


def new_memo(size_bytes: int) -> Memo:
    bucket_bits = max(size_bytes // 16, 1 << (KEY_BITS - 40)).bit_length() - 1
    return Memo(integers(CLAIM_SLOTS + (2 << bucket_bits)), KEY_BITS - bucket_bits)
