"""The ten levels. Each is limited by depth or nodes, so it is the same on any machine.

The weak ones are short-sighted and misjudge positions, but never give anything away on purpose.
They use the `hand-set` weights, so that retuning `default` does not move the ladder.
`docs/benchmarks.md` has the matches between them.
"""

from typing import Any

from search.core.game import find_game

MOST_NODES_BELOW_TOP = 2_000_000
LEVEL_TABLE_MIB = 4
"""No level uses a larger table."""


def level_settings(game: str, level: int) -> dict[str, Any]:
    rules = find_game(game)
    if level > len(rules.ladder):
        nodes = rules.top_level_nodes
        return {"algorithm": "best", "nodes": nodes, "noise": 4, "table_size": LEVEL_TABLE_MIB}
    depth, quiescence, noise = rules.ladder[level - 1]
    limits = {"depth": depth, "nodes": MOST_NODES_BELOW_TOP}
    return limits | {"quiescence": quiescence, "noise": noise, "weights": "hand-set"}
