"""One sentence on why an engine made its move.

It is the first of these that applies: what the rules settle, a tactic of the game, what the search
proved, and what it weighed. Only the last can be wrong about the game, so it speaks of the search.
"""

from search.coach.coaching import coaching, how_long, spelled
from search.coach.weighing import by_rollouts, by_weights
from search.core.position import legal_moves
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Info
from search.engine.settings import Settings
from search.evaluation.weights import Weights

LONGEST = 80
"""The characters that fit two lines on a phone."""


def reason(
    board: Board,
    info: Info,
    weights: Weights | None = None,
    settings: Settings | None = None,
    choose: Choose = Engine.choose,
) -> str:
    """Why `info.move` is played on `board`, given the engine's `weights` and `settings_for`.

    Without the weights it names no feature, and without the settings no deliberate misjudgment.
    """
    sentences = _certainties(board, info) or _preferences(board, info, weights, settings, choose)
    return next((it for it in sentences if len(it) <= LONGEST), sentences[-1])


def _preferences(
    board: Board, info: Info, weights: Weights | None, settings: Settings | None, choose: Choose
) -> list[str]:
    if not info.candidates:
        return ["Had no time to search, and took the first legal move"]
    if info.candidates[0].visits is not None:
        return [by_rollouts(board, info)]
    named = []
    if weights and board.game.is_builtin:  # A user's game has no features to name.
        named = by_weights(board, info, weights, settings or Settings(), choose)
    return [*named, f"No other move scored higher at depth {info.depth}"]


def _certainties(board: Board, info: Info) -> list[str]:
    """Sentences that hold whatever the opponent does, the fullest first."""
    after = board.play(info.move)
    if after.outcome and after.outcome.winner is None:
        return [f"Draws: {after.outcome.reason}"]
    tactic = coaching(board.game).tactic(
        board, board.game.notation.read_move(board.inner, info.move)
    )
    if after.outcome:
        return [tactic or f"Ends the game: {after.outcome.reason}"]
    is_forced = len(legal_moves(board.inner)) == 1
    if tactic:
        forced = f"The only move: {tactic[0].lower()}{tactic[1:]}"
        return [forced if is_forced else tactic + _fate(board, info), tactic]
    other = "The only move" if is_forced else _proof(board, info) or _oversight(board, after)
    return [other] if other else []


def _within(board: Board, info: Info) -> str:
    """Counted from after the move, as the verdict beside it is."""
    if not info.plies:
        return ""
    return f" within {how_long(board.game, info.plies - 1).replace(' ', ' more ')}"


def _fate(board: Board, info: Info) -> str:
    """The end of a tactic's sentence, so that it gives no false hope."""
    mover = board.game.players[board.turn]
    if info.proven == "win":
        return f"; {mover} wins{_within(board, info) or ' by force'}"
    return f"; {mover} is lost against best play" if info.proven == "loss" else ""


def _proof(board: Board, info: Info) -> str | None:
    """Noise cannot spoil a proof, as it touches only the scores of unfinished games."""
    results = {it.move: it.proven for it in info.candidates}
    others = [results.get(it) for it in board.legal_moves() if it != info.move]
    all_lose = set(others) == {"loss"}
    if info.proven == "win":
        is_alone = set(others) <= {"draw", "loss"}
        return f"Forces a win{_within(board, info)}{', as no other move can' * is_alone}"
    if info.proven == "loss":
        if info.source != "search" and info.plies:
            length = how_long(board.game, info.plies)
            return f"Every move loses; this one holds out longest, for {length}"
        return "Every move loses against best play"
    if info.proven == "draw":
        if all_lose:
            return "The only move that holds the draw"
        if losing := others.count("loss"):
            moves = "one other move" if losing == 1 else f"{spelled(losing)} other moves"
            return f"Holds the draw, where {'at least ' * (None in others)}{moves} would lose"
        return "Holds the draw; no move can force a win"
    if all_lose:
        return "Every other move loses by force"
    is_safe = info.source != "search" and info.solver_range and info.solver_range[0] >= 0
    return "Makes sure of a draw at least" if is_safe or results.get(info.move) == "draw" else None


def _oversight(board: Board, after: Board) -> str | None:
    game = after.game
    for reply in after.legal_moves() if after.turn != board.turn else ():
        if (end := after.play(reply).outcome) and end.winner == after.turn:
            move = coaching(game).move.format(reply)
            return f"Overlooks that {game.players[after.turn]} can now win with {move}"
    return None
