"""The ten levels. Each is limited by depth or nodes, so it is the same on any machine.

The weak ones are short-sighted and misjudge positions, but never give anything away on purpose.
They use the `hand-set` weights, and the top one the game's `top_level_weights`, so that a better
`default` does not move the ladder.
`docs/benchmarks.md` has the matches between them.
"""

from typing import Any

from search.core.catalog import find_game
from search.engine.settings import TOP_LEVEL, Settings

MOST_NODES_BELOW_TOP = 2_000_000
LEVEL_TABLE_MIB = 4
"""No level uses a larger table."""


def level_settings(game: str, level: int) -> dict[str, Any]:
    rules = find_game(game)
    if level > len(rules.ladder):
        nodes = rules.top_level_nodes
        noise: float = 4
        if not rules.is_builtin:
            # With no evaluation to blur, noise would be all that the search sees.
            noise = min(rules.scale / 100, noise) if rules.has_user_evaluation else 0
        top = {"algorithm": "best", "nodes": nodes, "noise": noise, "table_size": LEVEL_TABLE_MIB}
        return top | ({"weights": rules.top_level_weights} if rules.top_level_weights else {})
    depth, quiescence, noise = rules.ladder[level - 1]
    limits = {"depth": depth, "nodes": rules.affordable(MOST_NODES_BELOW_TOP)}
    return limits | {"quiescence": quiescence, "noise": noise, "weights": "hand-set"}


def spelled_out(settings: Settings, game: str) -> Settings:
    if not settings.level:
        return settings
    usual = level_settings(game, settings.level)
    if settings.has_code:
        del usual["noise"]  # It is in the units of the weights, and could drown another evaluation.
    return Settings.of(usual | settings.given() | {"level": None})


def for_user_game(settings: Settings, game: str) -> Settings:
    """With no evaluation, a depth-first search is blind. It runs only if it was asked for."""
    rules, given = find_game(game), settings.given()
    if rules.has_user_evaluation or given.keys() - {"level", "time", "nodes", "seed"}:
        return spelled_out(settings, game)
    if not settings.level:
        return Settings.of(given | {"algorithm": "best"})
    if settings.level == TOP_LEVEL:
        return spelled_out(settings, game)
    nodes = rules.top_level_nodes * settings.level**2 // TOP_LEVEL**2
    return Settings.of({"algorithm": "mcts", "nodes": nodes} | given | {"level": None})
