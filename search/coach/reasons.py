"""Why an engine made its move.

It is the first of these that applies: what the rules settle, a tactic of the game, what the search
proved, and what it preferred. Only the last can be wrong about the game, so it names the search.
"""

from pathlib import Path

from search.algorithms.registry import Instant
from search.coach.coaching import Reason, coaching
from search.coach.lines import LineEnd, advantages, line_end
from search.coach.sentences import MoveReason, words
from search.core.position import MAX_MOVES
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.info import Candidate, Info
from search.engine.player import PlayerKind
from search.engine.running import Search
from search.engine.settings import Settings
from search.evaluation.weights import Weights
from search.native import interpreted

LONGEST = 80
"""The characters that fit two lines on a phone."""
CLOSE_RACE = 0.8
"""A runner-up with this much of the leader's rollouts is worth a mention."""
CLOSE_CALL = 0.1
"""A gap between two scores that means little, as a share of the weights' scale."""
MOST_NODES_TO_REPEAT = 5000
"""A search this small takes about a millisecond to run again."""


def player_reason(kind: PlayerKind, board: Board, search: Search) -> Reason:
    """What is said of a move must be true of whoever made it."""
    moves, is_users = len(board.legal_moves()), kind.role.has_user_search
    if not (is_users or isinstance(kind.settings.traits, Instant)):
        # Features are named by scoring lines again, here, where no user's code may run.
        weights = kind.weights if kind.is_compilable else None
        return move_reason(board, search.result(), weights, kind.settings)
    if moves == 1:
        return MoveReason.ONLY_MOVE()
    if not is_users:
        return MoveReason.RANDOM(count=moves)
    if not search.runner.has_begun:
        return MoveReason.STOPPED()
    return MoveReason.USER_CODE(file=Path(kind.settings.code or "").name)


def move_reason(
    board: Board, info: Info, weights: Weights | None = None, settings: Settings | None = None
) -> Reason:
    """Why `info.move` is played on `board`, given the engine's `weights` and `settings_for`.

    Without the weights it names no feature, and without the settings no deliberate misjudgment.
    """
    found = _certainties(board, info) or _preferences(board, info, weights, settings or Settings())
    return next((it for it in found if len(words(it, board.game)) <= LONGEST), found[-1])


def _certainties(board: Board, info: Info) -> list[Reason]:
    """Reasons that hold whatever the opponent does, the fullest first."""
    game, after = board.game, board.play(info.move)
    if after.outcome and after.outcome.winner is None:
        return [MoveReason.DRAWS(rule=after.outcome.reason)]
    tactic = coaching(game).tactic(board, game.notation.read_move(board.inner, info.move))
    if after.outcome:
        return [tactic or MoveReason.ENDS_GAME(rule=after.outcome.reason)]
    if len(board.legal_moves()) == 1 and tactic:
        return [MoveReason.ONLY_MOVE_TACTIC(tactic=tactic), tactic]
    if len(board.legal_moves()) == 1:
        return [MoveReason.ONLY_MOVE()]
    if tactic:
        return [_with_result(tactic, board.turn, info), tactic]
    other = _proof(board, info) or _oversight(board, after)
    return [other] if other else []


def _with_result(tactic: Reason, mover: int, info: Info) -> Reason:
    """So that a tactic gives no false hope. Like the verdict, it counts from after the move."""
    if info.proven == "win" and info.plies:
        return MoveReason.TACTIC_WINS_SOON(tactic=tactic, mover=mover, plies=info.plies - 1)
    if info.proven == "win":
        return MoveReason.TACTIC_WINS(tactic=tactic, mover=mover)
    return MoveReason.TACTIC_LOSES(tactic=tactic, mover=mover) if info.proven == "loss" else tactic


def _proof(board: Board, info: Info) -> Reason | None:
    """Noise cannot spoil a proof, as it touches only the scores of unfinished games."""
    results = {it.move: it.proven for it in info.candidates}
    others = [results.get(it) for it in board.legal_moves() if it != info.move]
    all_lose, losses = set(others) == {"loss"}, others.count("loss")
    if info.proven == "win":
        plies, is_alone = info.plies and info.plies - 1, set(others) <= {"draw", "loss"}
        return MoveReason.ONLY_WIN(plies=plies) if is_alone else MoveReason.WINS(plies=plies)
    if info.proven == "loss":
        is_longest = info.source != "search" and info.plies
        return MoveReason.HOLDS_OUT(plies=info.plies) if is_longest else MoveReason.LOST()
    if info.proven == "draw":
        if all_lose:
            return MoveReason.ONLY_DRAW()
        if losses and None in others:
            return MoveReason.AVOIDS_SOME_LOSSES(count=losses)
        return MoveReason.AVOIDS_LOSSES(count=losses) if losses else MoveReason.HOLDS_DRAW()
    if all_lose:
        return MoveReason.OTHERS_LOSE()
    is_safe = info.source != "search" and info.solver_range and info.solver_range[0] >= 0
    return MoveReason.DRAWS_AT_LEAST() if is_safe or results.get(info.move) == "draw" else None


def _oversight(board: Board, after: Board) -> Reason | None:
    for reply in after.legal_moves() if after.turn != board.turn else ():
        if (end := after.play(reply).outcome) and end.winner == after.turn:
            return MoveReason.OVERLOOKS_WIN(rival=after.turn, reply=reply)
    return None


def _preferences(
    board: Board, info: Info, weights: Weights | None, settings: Settings
) -> list[Reason]:
    if not info.candidates:
        return [MoveReason.NO_TIME()]
    if info.candidates[0].visits is not None:
        return [_by_rollouts(info)]
    # A user's game has no features to name.
    named = _by_weights(board, info, weights, settings) if weights and board.game.is_builtin else []
    return [*named, MoveReason.BEST_SCORE(depth=info.depth)]


def _by_rollouts(info: Info) -> Reason:
    chosen, rival = info.candidates[:2]
    if info.rollouts <= len(info.candidates):
        return MoveReason.TOO_FEW_ROLLOUTS()
    visits = chosen.visits or 0
    rollouts = MoveReason.ROLLOUTS(share=visits / info.rollouts, rollouts=info.rollouts)
    favorite = max(info.candidates, key=lambda it: it.prior or 0)
    if favorite is not chosen:
        return MoveReason.NETWORK_DISAGREES(rollouts=rollouts, other=favorite.move)
    if visits > (rival.visits or 0) >= CLOSE_RACE * visits:
        return MoveReason.NARROW_LEAD(rollouts=rollouts, other=rival.move)
    if chosen.prior:
        return MoveReason.NETWORK_AGREES(rollouts=rollouts)
    return MoveReason.WIN_RATE(rollouts=rollouts, chance=info.chance)


def _by_weights(board: Board, info: Info, weights: Weights, settings: Settings) -> list[Reason]:
    """Reasons that are all true, the most telling first."""
    (chosen, rival), noise = info.candidates[:2], settings.noise
    if noiseless := _without_noise(board, info, weights, settings):
        chosen = next(it for it in noiseless.candidates if it.move == info.move)
        rival, noise = next(it for it in noiseless.candidates if it is not chosen), 0
    end, rival_end = line_end(board, chosen.pv), line_end(board, rival.pv)
    evaluator = weights.evaluator(noise, info.seed)

    def gave_score(line: LineEnd, candidate: Candidate) -> bool:
        """Not if a rule or a table scored the line, or a selective search cut it short."""
        score = line.sign * interpreted(board.game.evaluator.evaluate)(evaluator, line.position)
        return not line.position.has_ended() and score / 100 == candidate.score

    is_comparable = gave_score(rival_end, rival) and gave_score(end, chosen)
    loss = 0 if rival.score is None or chosen.score is None else rival.score - chosen.score
    if noiseless and loss > 0:
        if loss < CLOSE_CALL * weights.scale:
            return [MoveReason.NOISE_BREAKS_TIE(other=rival.move)]
        missed = advantages(board, rival_end, end, weights) if is_comparable else []
        named = [MoveReason.NOISE_HIDES_GAINS(other=rival.move, gains=it) for it in missed]
        return [*named, MoveReason.NOISE_DECIDES(other=rival.move)]
    shown = line_end(board, info.pv) if noiseless else end
    if plan := coaching(board.game).plan(board, shown.moves):
        return [plan]
    if not noise and rival.bound == "exact" and rival.score == chosen.score:
        return [MoveReason.TIED(other=rival.move)]
    if is_comparable and (ahead := advantages(board, end, rival_end, weights, must_lead=True)):
        return [MoveReason.PREFERRED(other=rival.move, gains=it) for it in ahead]
    gains = advantages(board, shown, line_end(board, []), weights)
    return [MoveReason.BEST_LINE(depth=info.depth, gains=it) for it in gains]


def _without_noise(board: Board, info: Info, weights: Weights, settings: Settings) -> Info | None:
    """The same search with no noise and a score for every move, if that is cheap."""
    if not (settings.noise and settings.traits.is_textbook and info.nodes <= MOST_NODES_TO_REPEAT):
        return None
    return Engine(
        depth=info.depth, quiescence=settings.quiescence, weights=weights, lines=MAX_MOVES
    ).choose(board)
