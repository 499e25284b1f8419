"""Why a position scores what it does."""

from collections.abc import Sequence
from dataclasses import dataclass

from search.core.hooks import Hook, refuse_user_code
from search.engine.board import Board
from search.evaluation.user_features import UserFeature
from search.evaluation.weights import Weights
from search.native import interpreted


@dataclass(frozen=True)
class Term:
    """One feature's part in a score, from the view of the side to move."""

    feature: str
    value: int
    weight: float
    contribution: float
    cells_for: list[int]
    cells_against: list[int]


def explain(board: Board, weights: Weights) -> list[Term]:
    """A term for each feature. The contributions add up to the position's static score."""
    game, state = board.game, board.inner
    terms = []
    at_hand = [
        name
        for name in weights.user_features
        if weights.values[name] or weights.user_features[name].file()
    ]
    counted = _user_values(board, weights, at_hand)
    for feature, hundredths in zip(weights.features(), weights.hundredths(), strict=True):
        if feature.name in weights.user_features:
            value = counted.get(feature.name, 0)
            terms.append(
                Term(feature.name, value, hundredths / 100, value * hundredths / 100, [], [])
            )
            continue
        own, other = feature.reading(state.own_view()), feature.reading(state.own_view().opposite())
        value = own.amount - other.amount
        cells = (game.notation.cells(state, it) for it in (own.cells, game.turn_round(other.cells)))
        terms.append(Term(feature.name, value, hundredths / 100, value * hundredths / 100, *cells))
    return terms


def static_score(board: Board, weights: Weights) -> float:
    """The sum of weight × feature for the side to move, with no search."""
    score = interpreted(board.game.evaluator.judge)(weights.evaluator(), board.inner)
    for name, value in _user_values(board, weights, weights.used_user_features()).items():
        score += value * round(100 * weights.values[name])
    return score / 100


@Hook
def count_user_features(
    boards: Sequence[Board], features: Sequence[UserFeature]
) -> list[list[int]]:
    """For each board, the value of each feature."""
    return refuse_user_code() if features else [[] for _ in boards]


def _user_values(board: Board, weights: Weights, names: list[str]) -> dict[str, int]:
    (values,) = count_user_features([board], [weights.user_features[name] for name in names])
    return dict(zip(names, values, strict=True))
