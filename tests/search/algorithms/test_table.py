from search.algorithms.machinery.ordering import NO_HINT
from search.algorithms.machinery.table import BUCKET_BYTES, Entry, new_table
from search.core.scores import LOWER, WIN


def test_an_entry_comes_back_whole():
    table = new_table(1024)
    for key, score in [(-(2**63), -WIN), (2**63 - 1, WIN), (12345, -1)]:
        table.store(key, Entry(453, LOWER, 100, score))
        assert table.probe(key) == Entry(453, LOWER, 100, score)
    assert table.probe(999).hint == NO_HINT


def test_a_bucket_keeps_the_deepest_and_the_newest():
    table = new_table(BUCKET_BYTES)
    for key, depth in [(1, 9), (2, 3), (3, 1)]:
        table.store_hint(key, key, depth)
    assert [table.probe(key).hint for key in (1, 2, 3)] == [1, NO_HINT, 3]


def test_an_entry_torn_by_two_writers_is_ignored():
    table = new_table(BUCKET_BYTES)
    table.store_hint(7, 1, 5)
    first_word = table.words[0]
    table.store_hint(7, 2, 6)
    table.words[0] = first_word
    assert table.probe(7).hint == NO_HINT
