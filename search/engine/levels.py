"""The ten levels. Each is limited by depth or nodes, so it is the same on any machine.

Every level plays the best move that it can find, or one that nearly ties with it. A weak level
looks less far and knows fewer features. `docs/benchmarks.md` has the matches between them.
"""

from typing import Any

from search.core.catalog import find_game
from search.engine.settings import TOP_LEVEL, Settings
from search.evaluation.weights import Weights

MOST_NODES_BELOW_TOP = 2_000_000
LEVEL_TABLE_MIB = 4
"""No level uses a larger table."""
TOP_SETTINGS = {"algorithm": "best", "table_size": LEVEL_TABLE_MIB, "variety": 0.02, "lines": 3}


def level_settings(game: str, level: int) -> dict[str, Any]:
    rules = find_game(game)
    if level > len(rules.ladder):
        return {**TOP_SETTINGS, "nodes": rules.top_level_nodes, **rules.top_level_changes}
    depth, quiescence, known, _, variety = rules.ladder[level - 1]
    weights = known if isinstance(known, str) else Weights.of(game, known, f"Level {level}")
    limits = {"depth": depth, "nodes": rules.affordable(MOST_NODES_BELOW_TOP)}
    return limits | {"quiescence": quiescence, "weights": weights, "variety": variety}


def level_idea(game: str, level: int) -> str:
    """What an unaltered level adds to the one below, in a sentence."""
    rules = find_game(game)
    if level > len(rules.ladder):
        return rules.top_level_idea
    if rules.is_builtin or rules.has_user_evaluation:
        return rules.ladder[level - 1].idea
    return f"It plays random games through {_playout_nodes(game, level):,} positions."


def spelled_out(settings: Settings, game: str) -> Settings:
    if not settings.level:
        return settings
    usual = level_settings(game, settings.level)
    if settings.has_code:
        usual["variety"] = 0  # What is a near tie in another evaluation's units is not known.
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
    nodes = _playout_nodes(game, settings.level)
    return Settings.of({"algorithm": "mcts", "nodes": nodes} | given | {"level": None})


def _playout_nodes(game: str, level: int) -> int:
    return find_game(game).top_level_nodes * level**2 // TOP_LEVEL**2
