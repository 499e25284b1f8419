"""Why not another move? Every move's score, with no bounds, and the parts that it is made of."""

from dataclasses import dataclass
from functools import reduce

from search.core.position import MAX_MOVES
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.explanation import explain, static_score
from search.engine.info import Candidate, Info
from search.evaluation.weights import Weights
from search.native import interpreted
from search.process.pacing import paced

USER_EVALUATION = "evaluate"
"""Stands among the features for a user's function, which cannot be split into parts."""


@dataclass(frozen=True)
class Breakdown:
    """The features, the misjudgment and the rest add up to the score, for the root's side."""

    candidate: Candidate
    end: Board
    features: dict[str, tuple[int, float]]
    """The value and the contribution of each, at the end of the candidate's line."""
    misjudgment: float
    """The noise in the evaluation there."""
    rest: float
    """What the end does not show, such as a draw by repetition."""
    noiseless: Candidate | None
    """The same move in the same search without its noise, if it had any."""


def line_end(board: Board, candidate: Candidate) -> Board:
    return reduce(Board.play, candidate.pv, board)


def score_every_move(
    board: Board, engine: Engine, choose: Choose = Engine.choose
) -> tuple[Info, list[Breakdown]]:
    """A search of every move, and a breakdown of each, the best first."""
    settings, kind = engine.settings.given() | {"lines": MAX_MOVES}, engine.kind(board.game.name)
    info, noise = choose(Engine(**settings), board), engine.settings.noise
    noiseless = {}
    if noise:
        clear = choose(Engine(**settings | {"noise": 0, "depth": max(info.depth, 1)}), board)
        noiseless = {it.move: it for it in clear.candidates}

    weights, is_evaluated = kind.weights, kind.evaluating_file is not None

    def breakdown(candidate: Candidate) -> Breakdown:
        end = line_end(board, candidate)
        sign = 1 if end.turn == board.turn else -1
        if is_evaluated:
            features = {USER_EVALUATION: (1, sign * kind.static_scores([end])[0] + 0.0)}
        else:
            terms = explain(end, weights)
            features = {it.feature: (sign * it.value, sign * it.contribution + 0.0) for it in terms}
        seen, error = sum(points for _, points in features.values()), 0.0
        if noise and not end.outcome and kind.is_compilable:
            error = sign * _misjudgment(end, weights, noise, info.seed)
        elif noise and not end.outcome and candidate.score is not None:
            error = round(candidate.score - seen, 2)
        seen += error
        rest = 0.0 if candidate.score is None else round(candidate.score - seen, 2)
        return Breakdown(candidate, end, features, error, rest, noiseless.get(candidate.move))

    return info, [breakdown(it) for it in paced(info.candidates)]


def _misjudgment(board: Board, weights: Weights, noise: float, seed: int) -> float:
    noisy = interpreted(board.game.evaluator.evaluate)(weights.evaluator(noise, seed), board.inner)
    return round(float(noisy) / 100 - static_score(board, weights), 2)
