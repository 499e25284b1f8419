"""What is wrong with a flagged move, and the lines that bear it out.

It is the first of these that applies: what the rules settle, a tactic of the game, what the search
proved, and how its two lines end. Only the last can be wrong about the game, so it names the line.
"""

from typing import Literal, NamedTuple

from search.coach.coaching import Motif, Reason, coaching
from search.coach.lines import advantages, last_gain, line_end
from search.coach.sentences import MistakeReason
from search.coach.verdict import expected_result
from search.engine.board import Board
from search.engine.info import Info
from search.evaluation.weights import presets

PLIES_COMPARED = 6, 10, 16
"""The far end of a line is its least searched part, so the nearest difference is the one named."""

WhichLine = Literal["line", "better"]


class Explanation(NamedTuple):
    reason: Reason
    line: list[str]
    better: list[str]
    rests_on: WhichLine = "line"


def explain(board: Board, played: Info, best: Info) -> Explanation:
    """Both searches count for the side to move on `board`, and begin with its move."""
    if _wins_at_once(board, best.pv):
        return Explanation(MistakeReason.MISSES_WIN(best=best.move), played.pv, best.pv, "better")
    if motif := _at_once(board, played.pv) or _mistake(board, played.pv):
        return Explanation(motif.reason, played.pv[: motif.plies], best.pv)
    tactics = [_allowed(board, played.pv, best.pv), _missed(board, played.pv, best.pv)]
    if expected_result(board.game.name, played) >= 0.5:
        tactics.reverse()  # The mover is still all right, so the fault is a chance let go.
    found = tactics[0] or tactics[1] or _proof(board, played, best)
    return found or _material(board, played.pv, best.pv) or _features(board, played.pv, best.pv)


def _at_once(board: Board, line: list[str]) -> Motif | None:
    after = board.play(line[0])
    if after.outcome and after.outcome.winner is None:
        return Motif(MistakeReason.DRAWS_AT_ONCE(rule=after.outcome.reason), 1)
    if after.outcome:
        return Motif(MistakeReason.LOSES_AT_ONCE(rule=after.outcome.reason), 1)
    if _wins_at_once(after, line[1:]) and after.turn != board.turn:
        allowed = MistakeReason.ALLOWS_WIN(rival=after.turn, reply=line[1])
        return _mistake(board, line) or Motif(allowed, 2)
    return None


def _wins_at_once(board: Board, line: list[str]) -> bool:
    outcome = board.play(line[0]).outcome if line else None
    return outcome is not None and outcome.winner == board.turn


def _mistake(board: Board, line: list[str]) -> Motif | None:
    return coaching(board.game).mistake(board, line_end(board, line).moves)


def _combination(board: Board, line: list[str]) -> Motif | None:
    return coaching(board.game).combination(board, line_end(board, line).moves) if line else None


def _allowed(board: Board, line: list[str], better: list[str]) -> Explanation | None:
    """A combination is no reason if the best move runs into one too."""
    motif = _combination(board.play(line[0]), line[1:])
    if not motif or _combination(board.play(better[0]), better[1:]):
        return None
    reason = MistakeReason.ALLOWS(combination=motif.reason)
    return Explanation(reason, line[: motif.plies + 1], better)


def _missed(board: Board, line: list[str], better: list[str]) -> Explanation | None:
    motif = _combination(board, better)
    if not motif or _combination(board, line):
        return None
    reason = MistakeReason.MISSES(combination=motif.reason)
    return Explanation(reason, line, better[: motif.plies], "better")


def _proof(board: Board, played: Info, best: Info) -> Explanation | None:
    if played.proven == "loss":
        plies = played.plies and played.plies - 1
        reason = MistakeReason.ALLOWS_FORCED_WIN(rival=1 - board.turn, plies=plies)
        return Explanation(reason, played.pv, best.pv)
    if best.proven == "win":
        reason = MistakeReason.MISSES_FORCED_WIN(best=best.move, plies=best.plies)
        return Explanation(reason, played.pv, best.pv, "better")
    return None


def _material(board: Board, line: list[str], better: list[str]) -> Explanation | None:
    if not coaching(board.game).material:
        return None
    got, plies = last_gain(board, line_end(board, line).moves)
    could, better_plies = last_gain(board, line_end(board, better).moves)
    if got < min(could, 0):
        reason = MistakeReason.LOSES_PIECES(count=-got, plies=plies)
        return Explanation(reason, line[:plies], better)
    if could > max(got, 0):
        reason = MistakeReason.MISSES_PIECES(best=better[0], count=could, plies=better_plies)
        return Explanation(reason, line, better[:better_plies], "better")
    return None


def _features(board: Board, line: list[str], better: list[str]) -> Explanation:
    """The hand-set weights choose what to name, since a player can make sense of those."""
    for plies in PLIES_COMPARED if board.game.is_builtin else ():
        weights = presets(board.game.name)["hand-set"]
        played, best = _quiet_part(board, line[:plies]), _quiet_part(board, better[:plies])
        ends = line_end(board, best), line_end(board, played)
        if gains := advantages(board, *ends, weights, must_lead=True):
            reason = MistakeReason.WORSE_LINE(best=better[0], gains=gains[0])
            return Explanation(reason, played, best, "better")
    return Explanation(MistakeReason.WORSE_SCORE(best=better[0]), line, better, "better")


def _quiet_part(board: Board, line: list[str]) -> list[str]:
    while len(line) > 1 and not line_end(board, line).position.is_quiet():
        line = line[:-1]
    return line
