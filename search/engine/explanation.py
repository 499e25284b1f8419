"""Why a position scores what it does."""

from dataclasses import dataclass

from search.engine.board import Board
from search.evaluation.weights import Weights
from search.native import interpreted
from search.process.child import borrowed_child
from search.usercode.errors import blamed, finite
from search.usercode.features import feature_values
from search.usercode.players.big_scores import score_of, value_of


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
    at_hand = [name for name in weights.own if weights.values[name] or weights.own[name].file()]
    counted = _own_values(board, weights, at_hand)
    for feature, hundredths in zip(weights.features(), weights.hundredths(), strict=True):
        if feature.name in weights.own:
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
    """The sum of weight × feature for the side to move, with no search.

    A user's game has no features, but may have an evaluation.
    """
    if board.game.evaluate and not weights.uses_code:
        if not board.game.is_remote:
            return _games_own_score(board)
        with borrowed_child(board.game.file) as child:
            return child.call(_games_own_score, board, blame=board.game.file)
    score = interpreted(board.game.evaluator.judge)(weights.evaluator(), board.inner)
    for name, value in _own_values(board, weights, weights.used_own()).items():
        score += value * round(100 * weights.values[name])
    return score / 100


def _games_own_score(board: Board) -> float:
    evaluate = board.game.evaluate
    assert evaluate
    with blamed(evaluate):
        return value_of(score_of(finite(evaluate(board), evaluate)))


def _own_values(board: Board, weights: Weights, names: list[str]) -> dict[str, int]:
    (values,) = feature_values([board], [weights.own[name] for name in names])
    return dict(zip(names, values, strict=True))
