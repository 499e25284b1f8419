"""The few weights of an engine that the play page shows beside the board."""

from search import Engine, Weights
from search.core.features import Feature
from search.core.game import Game
from search.core.position import P
from search.evaluation.weights import MAX_WEIGHT, presets
from webapp.engines import EDITED, is_learned, own_weights, plays_by_weights
from webapp.frames import Json
from webapp.play.setup import FIRST_LEVEL, Setup

MOST_SLIDERS = 3
REACHES = (2, 50, 100, 200, 500, 1000, 2000, 5000, MAX_WEIGHT)
"""How far a slider goes each way. The first is for a learned feature, whose weight is near 1."""


def sliders_json(setup: Setup, game: Game[P]) -> list[Json | None]:
    """By seat. One where no weights are at work has None."""
    return [
        _engine_json(it.engine, game)
        if it.kind == "engine" and it.engine and plays_by_weights(it.engine, game)
        else None
        for it in setup.seats
    ]


def _engine_json(engine: Engine, game: Game[P]) -> Json:
    weights, own = engine.weights(game.name), own_weights(engine, game.name)
    changed = [name for name, it in weights.values.items() if it != own.values.get(name, 0)]
    origin = weights.name.removesuffix(EDITED)
    are_learned = is_learned(game.name, origin)
    # Learned weights stand in for one another, so a slider has to outweigh the largest of them.
    least = max(map(abs, presets(game.name)[origin].values.values())) if are_learned else 0
    shown = _on_show(game, weights, own, changed)
    return {
        "sliders": [_slider_json(it, weights, own, least) for it in shown],
        "values": dict(weights.values),
        "changed": changed,
        "is_learned": are_learned,
    }


def _on_show(game: Game[P], weights: Weights, own: Weights, changed: list[str]) -> list[Feature]:
    """The center, then any that were changed, then those that the engine uses, then the rest.

    Among equals, the default level's come first, and then what the levels above it learn. So the
    same sliders mostly stay in the same places from level to level.
    """
    features = {it.name: it for it in weights.features()}
    center = [it.name for it in game.features if "center" in it.name.split("_")][:1]
    rungs = (it.weights for it in game.ladder[FIRST_LEVEL - 1 :])
    known = (game.presets.get(it, {}) if isinstance(it, str) else it for it in rungs)
    taught = (name for values in known for name, it in values.items() if it)
    order = list(dict.fromkeys([*center, *taught, *features]))
    ranked = sorted(
        order, key=lambda it: (it not in center, it not in changed, not own.values.get(it))
    )
    return [features[it] for it in order if it in ranked[:MOST_SLIDERS]]


def _slider_json(feature: Feature, weights: Weights, own: Weights, least: float) -> Json:
    name = feature.name
    least = least if feature.table is None else 0
    least = max(least, abs(weights.values[name]), 1.5 * abs(own.values.get(name, 0)))
    reaches = REACHES[feature.table is None :]
    return {
        "name": name,
        "title": feature.title,
        "description": feature.description,
        "reach": next((it for it in reaches if it >= least), MAX_WEIGHT),
    }
