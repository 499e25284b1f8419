"""Where an engine lost a game, and what lay past its sight there.

The review finds the move. How far the engine looked comes from the search that it really made.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from search.coach.coaching import Reason, coaching
from search.coach.facts import Facts, Sight
from search.coach.lines import first_gain
from search.coach.review import SEARCH, SUSPECT, Judgment, judge
from search.coach.sentences import Oversight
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
    """There is none if the engine was lost from the start, or its search had no plain horizon."""
    for at in reversed(range(len(turns))):
        turn = turns[at]
        if not (judged := _losing_move(turn, choose)):
            continue
        if not (searched := _searched(turn, recall)):
            return None
        info, sight = searched
        reason = Oversight.WENT_WRONG(
            number=turn.number, move=turn.move, why=_why(turn.board, judged, info, sight)
        )
        if judged.grade.is_deep and (later := _first_overlooked(turns[at:], recall)):
            number, danger = later.turn.number, later.reason
            reason = Oversight.THEN_OVERLOOKED(first=reason, number=number, danger=danger)
        return Found(reason, turn)
    return None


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


def _why(board: Board, judged: Judgment, info: Info, sight: Sight) -> Reason:
    looked = Oversight.SIGHT(depth=info.depth)
    if sight.has_quiescence:
        looked = Oversight.QUIESCENT_SIGHT(sight=looked)
    grade = judged.grade
    plies = len(grade.line if grade.rests_on == "line" else grade.better)
    saw_a_loss = coaching(board.game).material and first_gain(board, info.pv, -1)[0]
    if not (grade.is_deep or saw_a_loss) and plies > info.depth:
        return Oversight.TOO_FAR(fault=grade.reason, plies=plies, sight=looked)
    if judged.played.proven == "loss" and (judged.played.plies or 0) > info.depth:
        return Oversight.PROVEN_DEEP(plies=(judged.played.plies or 0) - 1, sight=looked)
    return Oversight.DEEP(sight=looked, best=grade.best)


def _first_overlooked(turns: Sequence[Turn], recall: Recall) -> Found | None:
    for turn in turns:
        fact = Facts(turn.board, turn.move).tactic
        searched = fact and fact.is_danger and _searched(turn, recall)
        if fact and searched and not searched[1].reaches(fact):
            return Found(fact.reason, turn)
    return None
