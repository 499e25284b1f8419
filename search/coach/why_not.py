"""Why not another move? What is proven of it comes first, and then what the engine made of it.

Only proofs make one move better or worse than another. A score, an average or a count of rollouts
is told as no more than that.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from search.algorithms.expectimax import PRIZE
from search.algorithms.registry import Algorithm, DepthFirst
from search.coach.scores import Score, percent
from search.engine.board import Board
from search.engine.info import Candidate, Info, Proven
from search.engine.settings import Settings

WON_GAME = PRIZE // 100
LEAST_SHARE_SHOWN = 0.001

_ORDER = ("loss", "draw", "win")
_ENDS: dict[Proven | None, str] = {"win": "wins", "draw": "draws", "loss": "loses"}
_BY_LOT = "The seed picked among such moves, so that games vary."
_NO_PROOF = "No search has proven how {}, so Plyglass cannot know which is better."


@dataclass(frozen=True)
class Findings:
    """All that is known of the moves from one position. Each mapping may lack some of them."""

    board: Board
    chosen: str
    proofs: dict[str, Candidate]
    estimates: dict[str, Candidate]
    """What the engine made of those that it did not prove. None of the scores is a mere bound."""
    noiseless: dict[str, Candidate]
    """The same without the engine's deliberate misjudgments, if it had any."""
    depth: int
    averages: dict[str, Score]
    """Each move's figure as it is shown, if the engine's scores are averages."""
    ties: Sequence[str] = ()
    """The moves that the seed passed over."""


class WhyNot(NamedTuple):
    heading: str
    notes: list[str]


def why_not(found: Findings, move: str) -> WhyNot:
    best, mine = found.proofs.get(found.chosen), found.proofs.get(move)
    view = _engines_view(found, move)
    if best and mine:
        return WhyNot(_by_proofs(found.board, best, mine), view)
    if proof := best or mine:
        reply = _because(found.board, proof) if proof.proven == "loss" else ""
        doubt = _NO_PROOF.format(f"{move if best else found.chosen} ends")
        return WhyNot(f"With best play {proof.move} {_ENDS[proof.proven]}{reply}.", [doubt, *view])
    doubt = _NO_PROOF.format("either move ends")
    heading, *notes = view or [f"There are no figures to compare {move} with {found.chosen}."]
    return WhyNot(heading, [*notes, doubt])


def _by_proofs(board: Board, best: Candidate, mine: Candidate) -> str:
    gap = _ORDER.index(best.proven) - _ORDER.index(mine.proven)
    ends = _ENDS[mine.proven]
    results = f"with best play it {ends}, and {best.move} {_ENDS[best.proven]}"
    if gap > 0:
        return f"{mine.move} is worse than {best.move}{_because(board, mine)}: {results}."
    if gap < 0:
        return f"{mine.move} is better than {best.move}: {results}."
    if mine.proven == "draw":
        return f"{mine.move} is just as good: it draws, as {best.move} does."
    if not (best.plies and mine.plies):
        return f"{mine.move} also {ends}, as {best.move} does."
    if best.plies == mine.plies:
        return f"{mine.move} is just as good: it {ends} in as many moves as {best.move}."
    when = "but later" if mine.plies > best.plies else "and sooner"
    return f"{mine.move} also {ends}, {when} than {best.move}."


def _because(board: Board, line: Candidate) -> str:
    """Names the opponent's first move, which an extra turn puts later than second in the line."""
    after = board
    for ply, move in enumerate(line.pv):
        if after.turn != board.turn:
            extra = f" after the extra move{'s' * (ply > 2)} {', '.join(line.pv[1:ply])}"
            return f", because of the reply {move}{extra if ply > 1 else ''}"
        after = after.play(move)
    return ""


def _engines_view(found: Findings, move: str) -> list[str]:
    best, mine = found.estimates.get(found.chosen), found.estimates.get(move)
    if not (best and mine):
        return []
    if best.score is None or mine.score is None:
        given = f"{mine.visits:,} of its rollouts to {move}"
        return [f"The search gave {given}, and {best.visits:,} to {best.move}."]
    gap = best.score - mine.score
    if found.averages:
        is_too_fine = gap and found.averages.get(move) == found.averages.get(best.move)
        rank = "about the same as" if is_too_fine else _rank(gap)
        return [f"Against random replies, {move} averages {rank} {best.move}."]
    noiseless_best, noiseless_mine = (found.noiseless.get(it.move) for it in (best, mine))
    if noiseless_best and noiseless_mine and not (noiseless_best.proven or noiseless_mine.proven):
        noiseless_gap = (noiseless_best.score or 0) - (noiseless_mine.score or 0)
        if gap >= 0 >= noiseless_gap and gap != noiseless_gap:
            scores = f"the engine scores {move} {_rank(noiseless_gap)} {best.move}"
            return [f"Noise decided. Without its deliberate misjudgments, {scores}."]
    if move in found.ties:
        close = "about the same as" if gap else "the same as"
        return [f"At depth {found.depth}, {move} scores {close} {best.move}.", _BY_LOT]
    reply = _because(found.board, mine) if gap > 0 else ""
    scored = f"At depth {found.depth}, {move} scores {_rank(gap)} {best.move}{reply}."
    return [scored] if gap else [scored, "The engine kept the one that it met first."]


def _rank(gap: float) -> str:
    return "lower than" if gap > 0 else "higher than" if gap < 0 else "the same as"


def has_averages(traits: Algorithm) -> bool:
    return isinstance(traits, DepthFirst) and traits.averages


def about_averages(board: Board, settings: Settings, info: Info) -> tuple[dict[str, Score], str]:
    """What to show in place of the scores of `expectimax`, and a note on what the figures mean.

    Beside a won game the weights count for next to nothing, so an average tells the share of the
    points. A user's evaluation may be of any size.
    """
    if settings.code or board.game.has_user_evaluation:
        return {}, f"Each figure is an average over random replies. A win counts as {WON_GAME:,}."
    if not is_share_of_points(info):
        return {}, "Each figure is from an average over random replies."
    scored = {it.move: it.score for it in info.candidates if it.score is not None}
    return {move: percent(share_of_points(it), 1) for move, it in scored.items()}, (
        "Each percentage is the share of the points against an opponent who moves at random. "
        "A game that goes on past the depth counts as a draw."
    )


def is_share_of_points(info: Info) -> bool:
    """Whether finished games make up the averages of an `expectimax`, rather than its weights."""
    scores = info.score, *(it.score for it in info.candidates)
    return LEAST_SHARE_SHOWN <= max(abs(it or 0) for it in scores) / WON_GAME <= 1


def share_of_points(average: float) -> float:
    return (1 + average / WON_GAME) / 2
