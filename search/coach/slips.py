"""One sentence on what is wrong with a flagged move, and the lines that bear it out.

It is the first of these that applies: what the rules settle, a tactic of the game, what the search
proved, and how its two lines end. Only the last can be wrong about the game, so it names the line.
"""

from typing import Literal, NamedTuple

from search.coach.coaching import Point, coaching, how_long, in_moves
from search.coach.lines import advantages, line_end
from search.coach.material import last_gain, pieces_in_words
from search.coach.verdict import expected_result
from search.engine.board import Board
from search.engine.info import Info
from search.evaluation.weights import presets

PLIES_COMPARED = 6, 10, 16
"""The far end of a line is its least searched part, so the nearest difference is the one named."""

WhichLine = Literal["line", "better"]


class Explanation(NamedTuple):
    reason: str
    line: list[str]
    better: list[str]
    rests_on: WhichLine = "line"


def explain(board: Board, played: Info, best: Info) -> Explanation:
    """Both searches count for the side to move on `board`, and begin with its move."""
    if _wins_at_once(board, best.pv):
        sentence = f"Misses a win at once, with {coaching(board.game).move.format(best.move)}"
        return Explanation(sentence, played.pv, best.pv, "better")
    if point := _at_once(board, played.pv) or _slip(board, played.pv):
        return Explanation(point.words, played.pv[: point.plies], best.pv)
    tactics = [_allowed(board, played.pv, best.pv), _missed(board, played.pv, best.pv)]
    if expected_result(board.game.name, played) >= 0.5:
        tactics.reverse()  # The mover is still all right, so the fault is a chance let go.
    found = tactics[0] or tactics[1] or _proof(board, played, best)
    return found or _material(board, played.pv, best.pv) or _features(board, played.pv, best.pv)


def _at_once(board: Board, line: list[str]) -> Point | None:
    after, name = board.play(line[0]), coaching(board.game).move.format
    if after.outcome:
        verb = "Draws" if after.outcome.winner is None else "Loses"
        return Point(f"{verb} at once: {after.outcome.reason}", 1)
    if _wins_at_once(after, line[1:]) and after.turn != board.turn:
        rival = board.game.players[after.turn]
        return _slip(board, line) or Point(f"Lets {rival} win at once, with {name(line[1])}", 2)
    return None


def _wins_at_once(board: Board, line: list[str]) -> bool:
    outcome = board.play(line[0]).outcome if line else None
    return outcome is not None and outcome.winner == board.turn


def _slip(board: Board, line: list[str]) -> Point | None:
    return coaching(board.game).slip(board, line_end(board, line).moves)


def _coup(board: Board, line: list[str]) -> Point | None:
    return coaching(board.game).coup(board, line_end(board, line).moves) if line else None


def _allowed(board: Board, line: list[str], better: list[str]) -> Explanation | None:
    """A coup is no reason if the best move runs into one too."""
    coup = _coup(board.play(line[0]), line[1:])
    if not coup or _coup(board.play(better[0]), better[1:]):
        return None
    return Explanation(f"Allows {coup.words}", line[: coup.plies + 1], better)


def _missed(board: Board, line: list[str], better: list[str]) -> Explanation | None:
    coup = _coup(board, better)
    if not coup or _coup(board, line):
        return None
    return Explanation(f"Misses {coup.words}", line, better[: coup.plies], "better")


def _proof(board: Board, played: Info, best: Info) -> Explanation | None:
    if played.proven == "loss":
        soon = f" within {how_long(board.game, played.plies - 1)}" if played.plies else ""
        sentence = f"Lets {board.game.players[1 - board.turn]} force a win{soon}"
        return Explanation(sentence, played.pv, best.pv)
    if best.proven == "win":
        soon = f" within {how_long(board.game, best.plies)}" if best.plies else ""
        sentence = (
            f"Passes up {coaching(board.game).move.format(best.move)}, which forces a win{soon}"
        )
        return Explanation(sentence, played.pv, best.pv, "better")
    return None


def _material(board: Board, line: list[str], better: list[str]) -> Explanation | None:
    if not coaching(board.game).material:
        return None
    (got, plies), (could, better_plies) = last_gain(board, line), last_gain(board, better)
    if got < min(could, 0):
        cost = f"{pieces_in_words(-got)} within {in_moves(plies)}"
        return Explanation(f"Loses {cost}, in the best line found", line[:plies], better)
    if could > max(got, 0):
        prize = f"{pieces_in_words(could)} within {in_moves(better_plies)}"
        sentence = f"Passes up {better[0]}, whose line wins {prize}"
        return Explanation(sentence, line, better[:better_plies], "better")
    return None


def _features(board: Board, line: list[str], better: list[str]) -> Explanation:
    """The hand-set weights choose what to name, since a player can make sense of those."""
    short_of = f"Falls short of {coaching(board.game).move.format(better[0])}"
    for plies in PLIES_COMPARED if board.game.is_builtin else ():
        weights = presets(board.game.name)["hand-set"]
        own, other = _calm_part(board, line[:plies]), _calm_part(board, better[:plies])
        ends = line_end(board, other), line_end(board, own)
        if gains := advantages(board, *ends, weights, must_lead=True):
            return Explanation(f"{short_of}, whose line ends with {gains[0]}", own, other, "better")
    return Explanation(f"{short_of}, by the search's scores", line, better, "better")


def _calm_part(board: Board, line: list[str]) -> list[str]:
    while len(line) > 1 and not line_end(board, line).position.is_quiet():
        line = line[:-1]
    return line
