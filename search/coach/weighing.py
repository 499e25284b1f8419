"""The reason for a move that neither a tactic nor a proof explains: what its search preferred."""

from search.coach.coaching import coaching
from search.coach.lines import LineEnd, advantages, line_end
from search.core.position import MAX_MOVES
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Candidate, Info
from search.engine.settings import Settings
from search.evaluation.weights import Weights
from search.native import interpreted

CLOSE_RACE = 0.8
"""A runner-up with this much of the leader's rollouts is worth a mention."""
CLOSE_CALL = 0.1
"""A gap between two scores that means little, as a share of the weights' scale."""
MOST_NODES_TO_REPEAT = 5000
"""A search this small takes about a millisecond to run again."""


def by_rollouts(board: Board, info: Info) -> str:
    chosen, rival = info.candidates[:2]
    if info.rollouts <= len(info.candidates):
        return "Had too few rollouts to compare the moves"
    visits, name = chosen.visits or 0, coaching(board.game).move.format
    share = f"{_percent(visits / info.rollouts)} of the {info.rollouts:,} rollouts"
    favorite = max(info.candidates, key=lambda it: it.prior or 0)
    if favorite is not chosen:
        return f"Got {share}, though the network liked {name(favorite.move)}"
    if visits > (rival.visits or 0) >= CLOSE_RACE * visits:
        return f"Got {share}, just ahead of {name(rival.move)}"
    if chosen.prior:
        return f"Got {share}, and was the network's first choice"
    return f"Got {share}, and scored {_percent(info.chance)} in them"


def _percent(share: float) -> str:
    text = f"{share:.0%}"
    return "over 99%" if text == "100%" and share < 1 else text


def by_weights(
    board: Board, info: Info, weights: Weights, settings: Settings, choose: Choose
) -> list[str]:
    """Sentences that are all true, the most telling first."""
    name, noise = coaching(board.game).move.format, settings.noise
    chosen, rival = info.candidates[:2]
    if sober := _without_noise(board, info, weights, settings, choose):
        chosen = next(it for it in sober.candidates if it.move == info.move)
        rival, noise = next(it for it in sober.candidates if it is not chosen), 0
    end, rival_end = line_end(board, chosen.pv), line_end(board, rival.pv)
    evaluator = weights.evaluator(noise, info.seed)

    def gave_score(line: LineEnd, candidate: Candidate) -> bool:
        """Not if a rule or a table scored the line, or a selective search cut it short."""
        score = line.sign * interpreted(board.game.evaluator.evaluate)(evaluator, line.position)
        return not line.position.has_ended() and score / 100 == candidate.score

    is_comparable = gave_score(rival_end, rival) and gave_score(end, chosen)
    if sober and (loss := _lead(rival, chosen)) > 0:
        if loss < CLOSE_CALL * weights.scale:
            return [f"A close call with {name(rival.move)}, tipped by its deliberate misjudgment"]
        missed = advantages(board, rival_end, end, weights) if is_comparable else []
        sentences = [f"{name(rival.move)} promises {it}" for it in missed]
        sentences.append(f"its weights prefer {name(rival.move)}")
        return [f"Misjudges on purpose: {it}" for it in sentences]
    shown = line_end(board, info.pv) if sober else end
    if plan := coaching(board.game).plan(board, shown.moves):
        return [plan]
    if not noise and rival.bound == "exact" and rival.score == chosen.score:
        return [f"At this depth it sees nothing to choose between this and {name(rival.move)}"]
    ahead = advantages(board, end, rival_end, weights, must_lead=True) if is_comparable else []
    sentences = [f"Preferred to {name(rival.move)}, as it promises {it}" for it in ahead]
    if sentences:
        return sentences
    gains = advantages(board, shown, line_end(board, []), weights)
    return [f"Best at depth {info.depth}; its line promises {it}" for it in gains]


def _without_noise(
    board: Board, info: Info, weights: Weights, settings: Settings, choose: Choose
) -> Info | None:
    """The same search with true judgment and a score for every move, if that is cheap."""
    if not (settings.noise and settings.traits.is_textbook and info.nodes <= MOST_NODES_TO_REPEAT):
        return None
    engine = Engine(
        depth=info.depth, quiescence=settings.quiescence, weights=weights, lines=MAX_MOVES
    )
    return choose(engine, board)


def _lead(one: Candidate, other: Candidate) -> float:
    return 0 if one.score is None or other.score is None else one.score - other.score
