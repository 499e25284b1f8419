"""A hint or a threat as the play page gets it: a move, why, and a line to play out."""

from functools import partial

from search import Board
from search.coach import advice, threats
from search.coach.coaching import coaching
from search.coach.reasons import reason
from webapp.frames import Json, line_frames
from webapp.runtime.threads import off_loop
from webapp.services import Services

LONGEST_HINT = 11
"""In plies. The line of a proven win is shown whole."""


def hint(board: Board, services: Services, owner: str) -> Json:
    engine = advice.hint_engine(board.game)
    info = services.choose(engine, board, owner)

    def told() -> Json:
        line = info.pv if info.proven == "win" else info.pv[:LONGEST_HINT]
        why = reason(board, info, engine.weights(board.game.name))
        return info.to_dict() | {"reason": why, "frames": line_frames(board, line)}

    return off_loop(told)


def threat(board: Board, services: Services, owner: str) -> Json:
    found = threats.threat(board, partial(services.choose, owner=owner))
    return {"threat": found and off_loop(_threat_json, board.passed(), found)}


def _threat_json(passed: Board, found: threats.Threat) -> Json:
    game = passed.game
    tactic = coaching(game).tactic(passed, game.notation.read_move(passed.inner, found.move))
    frames = line_frames(passed, found.line)
    return {"move": found.move, "words": found.words, "reason": tactic, "frames": frames}
