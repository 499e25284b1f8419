"""How a game stands, by a strong search with no noise, whoever is playing it.

A score becomes a result through two logistic curves, one for a win and one for a loss, with the
draws between them. `benchmarks/results.py` fits each game's margin and scale to real results.
"""

import math
import statistics
from functools import lru_cache

from search.coach.coaching import coaching
from search.core.catalog import find_game
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.explanation import static_score
from search.engine.info import CHANCE_WHEN_PROVEN, Candidate, Info, proven_by
from search.evaluation.weights import Weights
from search.notation.setup import SETUP


def verdict_engine(game: str, nodes: int) -> Engine:
    """The engine whose scores `expected_result` is fitted to."""
    engine = Engine(algorithm="best", nodes=find_game(game).affordable(nodes), seed=0)
    engine.weights(game)
    return engine


def expected_result(game: str, found: Info | Candidate) -> float:
    """The share of the points that the side to move expects, where a draw is a half."""
    if found.proven:
        return CHANCE_WHEN_PROVEN[found.proven]
    if found.score is None:
        return 0.5 if found.chance is None else found.chance
    expected = result_of_score(game, found.score)
    if isinstance(found, Info) and found.solver_range:
        # The solver may have ruled out a win or a loss, which the search knew nothing of.
        low, high = (CHANCE_WHEN_PROVEN[proven_by(it)] for it in found.solver_range)
        return min(max(expected, low), high)
    return expected


def result_of_score(game: str, score: float) -> float:
    rules = find_game(game)
    scale = coaching(rules).result_scale or rules.scale
    win, loss = (_logistic((it - coaching(rules).draw_margin) / scale) for it in (score, -score))
    return (1 + win - loss) / 2


def lead_in_words(game: str, score: float, weights: Weights | None = None) -> str:
    """`+0.3 men` or `62%`. The score is a verdict's, or else that of a search with `weights`."""
    rules = find_game(game)
    values = weights.values if weights else rules.presets.get("default", rules.presets["hand-set"])
    unit = coaching(rules).unit
    if unit and (worth := _piece_worth(game, *(values.get(it.name, 0) for it in rules.features))):
        lead = round(score / worth, 1)
        return f"{lead:+.1f} {unit}".replace("-", "−") if lead else f"0.0 {unit}"
    share = weights.chance(score) if weights else result_of_score(game, score)
    return f"{min(max(share, 0.01), 0.99):.0%}"  # Only a proof is certain.


@lru_cache(maxsize=256)
def _piece_worth(game: str, *values: float) -> float:
    """What losing a piece of the example position costs, on average, or 0 if it costs nothing.

    One weight would not do, as a piece also counts in other features.
    """
    rules = find_game(game)
    setup = SETUP.of(rules)
    assert setup
    weights = Weights.of(
        game, {it.name: value for it, value in zip(rules.features, values, strict=True)}
    )
    whole = Board(game, rules.example)
    pieces, costs = rules.notation.pieces(whole.inner), []
    for at, piece in enumerate(pieces):
        if piece != ".":
            less = Board(game, setup.arrange(f"{pieces[:at]}.{pieces[at + 1 :]}", whole.turn))
            cost = static_score(whole, weights) - static_score(less, weights)
            costs.append(cost if piece.lower() == "xo"[whole.turn] else -cost)
    return max(statistics.fmean(costs), 0)


def _logistic(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2
