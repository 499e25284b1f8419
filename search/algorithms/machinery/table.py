"""The transposition table: what earlier searches found, looked up by a position's key.

A bucket holds two entries. The first keeps the deepest result of the current search, and the
second the newest. An entry is two words, `key ^ data` and `data`, so one that two threads wrote
at once matches no key and is ignored.

    data:  score (40 bits) | generation (6) | depth (7) | bound (2) | move slot (9)
"""

from typing import NamedTuple

from search.algorithms.machinery.ordering import NO_HINT
from search.core.scores import NO_BOUND
from search.native import Buffer, inline, integers, methods, prefetch

BUCKET_WORDS = 4
BUCKET_BYTES = 8 * BUCKET_WORDS
GENERATIONS = 64


class Entry(NamedTuple):
    hint: int
    bound: int
    depth: int
    score: int


@inline
def _unpack(data: int) -> Entry:
    return Entry(data & 511, data >> 9 & 3, data >> 11 & 127, data >> 24)


@methods
class Table(NamedTuple):
    """The word after the last bucket holds the current generation."""

    words: Buffer

    def bucket(self, key: int) -> int:
        return key & (len(self.words) - 1 - BUCKET_WORDS)

    def age(self) -> None:
        """Let the entries of a new search replace those of earlier ones, however deep."""
        self.words[-1] = (self.words[-1] + 1) % GENERATIONS

    def prefetch_bucket(self, key: int) -> None:
        """Start fetching a bucket from memory, which takes as long as several nodes do."""
        prefetch(self.words, self.bucket(key))

    def probe(self, key: int) -> Entry:
        first = self.bucket(key)
        for index in (first, first + 2):
            data = self.words[index + 1]
            if (self.words[index] ^ data) == key:
                return _unpack(data)
        return Entry(NO_HINT, NO_BOUND, 0, 0)

    def store(self, key: int, entry: Entry) -> None:
        index = self.bucket(key)
        kept = self.words[index + 1]
        is_current = ((kept >> 18) & (GENERATIONS - 1)) == self.words[-1]
        if is_current and _unpack(kept).depth > entry.depth and (self.words[index] ^ kept) != key:
            index += 2
        data = entry.score << 24 | self.words[-1] << 18 | entry.depth << 11
        data |= entry.bound << 9 | entry.hint
        self.words[index] = key ^ data
        self.words[index + 1] = data

    def store_hint(self, key: int, hint: int, depth: int) -> None:
        """Keep a best move and no score."""
        self.store(key, Entry(hint, NO_BOUND, depth, 0))


def new_table(size_bytes: int) -> Table:
    """An empty table, of the largest power of two that fits."""
    buckets = 1 << (max(size_bytes // BUCKET_BYTES, 1).bit_length() - 1)
    return Table(integers(buckets * BUCKET_WORDS + 1))
