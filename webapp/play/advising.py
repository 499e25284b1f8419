"""A hint or a threat as the play page gets it: a move, why, and a line to play out."""

from search import Board
from search.coach import advice, threats
from search.coach.coaching import coaching
from search.coach.reasons import move_reason
from search.coach.sentences import words
from search.engine.engine import Choose
from webapp.frames import Json, line_frames
from webapp.runtime.threads import off_loop

LONGEST_HINT = 11
"""In plies. The line of a proven win is shown whole."""


def hint(board: Board, choose: Choose) -> Json:
    engine = advice.hint_engine(board.game)
    info = choose(engine, board)

    def told() -> Json:
        line = info.pv if info.proven == "win" else info.pv[:LONGEST_HINT]
        why = words(move_reason(board, info, engine.weights(board.game.name)), board.game)
        return info.to_dict() | {"reason": why, "frames": line_frames(board, line)}

    return off_loop(told)


def threat(board: Board, choose: Choose) -> Json:
    found = threats.threat(board, choose)
    return {"threat": found and off_loop(_threat_json, board.passed(), found)}


def _threat_json(passed: Board, found: threats.Threat) -> Json:
    game, move = passed.game, found.line[0]
    tactic = coaching(game).tactic(passed, game.notation.read_move(passed.inner, move))
    said = {"words": words(found.reason, game), "reason": tactic and words(tactic, game)}
    return {"move": move, **said, "frames": line_frames(passed, found.line)}
