"""Where an engine lost a game, and what lay past its sight there.

The review finds the move. How far the engine looked comes from the search that it really made.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from search.coach.coaching import Reason, coaching
from search.coach.facts import Facts, Sight
from search.coach.lines import first_gain
from search.coach.review import SEARCH, SUSPECT, Grade, Judgment, judge
from search.coach.sentences import MistakeReason, Oversight
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Info
from search.engine.settings import Settings

GLANCE = SEARCH | {"nodes": 10_000}
"""Most moves of a lost game lose nothing more, and this clears them quickly."""


class Turn(NamedTuple):
    """A move of the engine's. `number` counts as the list of moves does."""

    board: Board
    move: str
    number: int


class Found(NamedTuple):
    reason: Reason
    turn: Turn


Recall = Callable[[Turn], tuple[Info, Settings] | None]
"""The search that made a move, if it was kept."""


def find_oversight(
    turns: Sequence[Turn], recall: Recall, choose: Choose = Engine.choose
) -> Found | None:
    """Nothing is said of a search that had no plain horizon, or that saw the loss all along."""
    for at in reversed(range(len(turns))):
        if judged := _losing_move(turns[at], choose):
            return _account(turns[at:], judged, recall)
    return _first_slip(turns, recall) or _late_sight(turns, recall)


def _account(turns: Sequence[Turn], judged: Judgment, recall: Recall) -> Found | None:
    """The first of `turns` lost the game. If that is too deep to see, a plain slip comes first."""
    turn, *later = turns
    if not (searched := _searched(turn, recall)):
        return None
    if judged.grade.is_deep and (slip := _first_slip(later, recall)):
        return slip._replace(reason=Oversight.EARLIER(slip=slip.reason, number=turn.number))
    why = _why(turn.board, judged, *searched)
    reason = Oversight.WENT_WRONG(number=turn.number, move=turn.move, why=why)
    if why.kind is Oversight.PROVEN_DEEP and (noticed := _first_to_see(later, recall)):
        reason = Oversight.NOTICED(oversight=reason, number=noticed.number)
    return Found(reason, turn)


def _losing_move(turn: Turn, choose: Choose) -> Judgment | None:
    board, move, _ = turn
    if len(board.legal_moves()) == 1:
        return None
    has_solver = "solver" in board.game.parts
    if not has_solver and judge(board, move, choose, [GLANCE]).grade.loss < SUSPECT:
        return None
    judged = judge(board, move, choose)
    return (
        judged if judged.grade.label and judged.grade.loss and judged.grade.chance < 0.5 else None
    )


def _searched(turn: Turn, recall: Recall) -> tuple[Info, Sight] | None:
    if not (kept := recall(turn)) or kept[1].noise or kept[1].code:
        return None
    sight = Sight.of(kept[0], None, kept[1])
    return (kept[0], sight) if sight.depth else None


def _looked(sight: Sight) -> Reason:
    plain = Oversight.SIGHT(depth=sight.depth)
    return Oversight.QUIESCENT_SIGHT(sight=plain) if sight.has_quiescence else plain


def _why(board: Board, judged: Judgment, info: Info, sight: Sight) -> Reason:
    grade, lost_in = judged.grade, judged.played.plies or 0
    if not grade.is_deep or (grade.reason and grade.reason.kind is MistakeReason.ALLOWS):
        plies = len(grade.line if grade.rests_on == "line" else grade.better)
        if plies <= info.depth or _saw_the_captures(board, grade, info):
            return Oversight.MISJUDGED(fault=grade.reason)
        return Oversight.TOO_FAR(fault=grade.reason, plies=plies, sight=_looked(sight))
    if judged.played.proven == "loss" and lost_in > info.depth:
        return Oversight.PROVEN_DEEP(plies=lost_in - 1, sight=_looked(sight))
    return Oversight.DEEP(sight=_looked(sight))


def _saw_the_captures(board: Board, grade: Grade, info: Info) -> bool:
    """Whether its own lines show the piece that it lost, or could have won."""
    if not coaching(board.game).material:
        return False
    if grade.rests_on == "line":
        return first_gain(board, info.pv, -1)[0] > 0
    return any(it.move == grade.best and first_gain(board, it.pv)[0] for it in info.candidates)


def _first_slip(turns: Sequence[Turn], recall: Recall) -> Found | None:
    for turn in turns:
        fact = Facts(turn.board, turn.move).tactic
        searched = fact and fact.is_danger and _searched(turn, recall)
        if fact and searched and not (searched[0].proven or searched[1].reaches(fact)):
            sight = _looked(searched[1])
            slip = Oversight.OVERLOOKED(number=turn.number, danger=fact.reason, sight=sight)
            return Found(slip, turn)
    return None


def _late_sight(turns: Sequence[Turn], recall: Recall) -> Found | None:
    """For a game that no single move lost."""
    turn = _first_to_see(turns, recall)
    if not turn or turn is turns[0]:
        return None
    if not (blind := _searched(turns[turns.index(turn) - 1], recall)):
        return None
    return Found(Oversight.LATE(sight=_looked(blind[1]), number=turn.number), turn)


def _first_to_see(turns: Sequence[Turn], recall: Recall) -> Turn | None:
    for turn in turns:
        if not (kept := recall(turn)):
            break
        if kept[0].proven == "loss":
            return turn
    return None
