from search.algorithms.registry import ALGORITHMS, Instant

SEARCHES = {name: it for name, it in ALGORITHMS.items() if not isinstance(it, Instant)}
"""The algorithms that have a tree."""
