"""Why a position scores what it does."""

from dataclasses import dataclass

from search.engine.board import Board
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
    for feature, hundredths in zip(weights.features(), weights.hundredths(), strict=True):
        own, other = feature.reading(state.own_view()), feature.reading(state.own_view().opposite())
        value = own.amount - other.amount
        cells = (game.notation.cells(state, it) for it in (own.cells, game.turn_round(other.cells)))
        terms.append(Term(feature.name, value, hundredths / 100, value * hundredths / 100, *cells))
    return terms


def static_score(board: Board, weights: Weights) -> float:
    """The sum of weight × feature for the side to move, with no search."""
    return interpreted(board.game.evaluator.judge)(weights.evaluator(), board.inner) / 100
