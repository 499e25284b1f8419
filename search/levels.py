"""The ten levels. Each is limited by depth or nodes, so it is the same on any machine.

The weak ones are short-sighted and misjudge positions, but never give anything away on purpose.
They use the `hand-set` weights, so that retuning `default` does not move the ladder.
`docs/benchmarks.md` has the matches between them.
"""

from typing import Any

# Depth, quiescence and noise, for levels 1 to 9.
_CONNECT_FOUR = [
    (1, False, 200), (2, False, 2000), (2, True, 250), (3, True, 130), (4, True, 70),
    (5, True, 40), (7, True, 25), (9, True, 14), (12, True, 6),
]  # fmt: skip
_CHECKERS = [
    (1, True, 1300), (1, True, 450), (2, True, 170), (3, True, 195), (3, True, 140),
    (4, True, 110), (5, True, 68), (6, True, 34), (8, True, 12),
]  # fmt: skip
_LADDERS = {"checkers": _CHECKERS}
_TOP_NODES = {"checkers": 150_000}
USUAL_TOP_NODES = 5_000_000
MOST_NODES_BELOW_TOP = 2_000_000
LEVEL_TABLE_MIB = 4
"""No level uses a larger table."""


def level_settings(game: str, level: int) -> dict[str, Any]:
    """A game without a ladder of its own uses Connect Four's."""
    ladder = _LADDERS.get(game, _CONNECT_FOUR)
    if level > len(ladder):
        nodes = _TOP_NODES.get(game, USUAL_TOP_NODES)
        return {"algorithm": "best", "nodes": nodes, "noise": 4, "table_size": LEVEL_TABLE_MIB}
    depth, quiescence, noise = ladder[level - 1]
    return {
        "depth": depth,
        "nodes": MOST_NODES_BELOW_TOP,
        "quiescence": quiescence,
        "noise": noise,
        "weights": "hand-set",
    }
