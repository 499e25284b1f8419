"""What the opponent would win if it could move again: the game, or else pieces."""

from typing import Any, NamedTuple

from search.coach.coaching import Reason, coaching
from search.coach.lines import first_gain, lead, move_codes
from search.coach.mirror import Image
from search.coach.sentences import ThreatReason
from search.core.errors import InputError
from search.core.position import MAX_MOVES
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Candidate

COUNTING: dict[str, Any] = {"algorithm": "alphabeta", "seed": 0}
"""It prunes nothing that matters, so it misses no tactic within its depth."""
NEAR, MIDWAY, FAR = 5, 11, 14
"""Depths. A quiet move must gain by the first, and a capture by any. The last shows what lasts."""
MOST_NODES = 4_000_000
PIECE = 100


class Threat(NamedTuple):
    reason: Reason
    moves: list[str]
    """Each move that carries it out, the best first."""
    line: list[str]
    """It is played from the board after a pass."""
    tactic: Reason | None = None
    """What the first move of the line does."""


def threat(board: Board, choose: Choose = Engine.choose) -> Threat | None:
    if not board.game.is_builtin:
        raise InputError(f"{board.game.title} has no way to pass, so threats cannot be looked for.")
    image = Image.of(board)
    passed = image.board.passed()
    if not (found := _threat(passed, choose)):
        return None
    fact = coaching(board.game).tactic(passed, *move_codes(passed, found.line[:1]))
    tactic = image.reason(fact.reason) if fact and not fact.is_danger else None
    return Threat(
        image.reason(found.reason), image.line(found.moves), image.line(found.line), tactic
    )


def _threat(passed: Board, choose: Choose) -> Threat | None:
    material = coaching(passed.game).material
    if passed.outcome:
        return None
    is_capture = bool(material) and not passed.inner.is_quiet()
    # Each move gets a score of its own where that is cheap, so that all threats are named.
    lines = MAX_MOVES if is_capture or not material else 1

    def search(depth: int) -> list[Candidate]:
        settings = {"weights": material or None, "lines": lines}
        engine = Engine(**COUNTING, **settings, depth=depth, nodes=MOST_NODES)
        return choose(engine, passed).candidates[:lines]

    near = search(NEAR)
    if near and near[0].proven == "win":
        as_quick = [it for it in near if is_capture or it.plies == near[0].plies]
        return _gain(passed, _gaining(passed, as_quick))
    if not material or not (is_capture or _gaining(passed, near)):
        return None
    if lasting := _gaining(passed, search(FAR)):
        return _gain(passed, lasting)
    if brief := is_capture and (_gaining(passed, near) or _gaining(passed, search(MIDWAY))):
        moves = [it.move for it in brief]
        reason = ThreatReason.BRIEF_GAIN(rival=passed.turn, moves=moves)
        return Threat(reason, moves, _shown(passed, brief[0]))
    return None


def _pieces_won(passed: Board, it: Candidate) -> int:
    return 0 if it.score is None else round(it.score / PIECE) - lead(passed.inner, passed.turn)


def _gaining(passed: Board, candidates: list[Candidate]) -> list[Candidate]:
    return [it for it in candidates if it.proven == "win" or _pieces_won(passed, it) > 0]


def _gain(passed: Board, gaining: list[Candidate]) -> Threat:
    first, rival, moves = gaining[0], passed.turn, [it.move for it in gaining]
    count, plies = first_gain(passed, first.pv)[0], first.plies or 0
    # A far-off win tells a player less than the pieces that it begins with.
    if first.proven == "win" and not (coaching(passed.game).material and count and plies > NEAR):
        later = ThreatReason.LATER_WIN(rival=rival, moves=moves, plies=plies)
        reason = later if plies > 2 else ThreatReason.WIN(rival=rival, moves=moves)
        return Threat(reason, moves, first.pv)
    reason = ThreatReason.GAIN(rival=rival, moves=moves, count=count or _pieces_won(passed, first))
    return Threat(reason, moves, _shown(passed, first))


def _shown(passed: Board, it: Candidate) -> list[str]:
    return it.pv[: first_gain(passed, it.pv)[1] or None]
