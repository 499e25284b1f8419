"""Who decides an engine's moves: Plyglass's search and weights, or a user's code.

What is said of a move must be true of whoever made it, so the words depend on that.
"""

from pathlib import Path
from typing import Any

from search import Board, Engine, InputError, Search
from search.algorithms.registry import Instant
from search.coach.reasons import reason
from search.core.game import Game
from search.engine.player import PlayerKind, Role
from webapp.user_files import UserFiles


def reason_for(kind: PlayerKind, board: Board, search: Search) -> str:
    moves, is_users = len(board.legal_moves()), kind.role.has_user_search
    if is_users or isinstance(kind.settings.traits, Instant):
        if moves == 1:
            return "The only move"
        if not is_users:
            return f"Drawn at random from the {moves} legal moves"
        if not search.runner.has_begun:
            return "Was stopped before it had chosen, so the first legal move was taken"
        return f"Chosen by the code in {Path(kind.settings.code or '').name}"
    # Features are named by scoring lines again, here, where no user's code may run.
    return reason(
        board, search.result(), kind.weights if kind.is_compilable else None, kind.settings
    )


def has_own_evaluation(engine: Engine, game: Game[Any], code: UserFiles) -> bool:
    """Whether it judges by its file's `evaluate`. One whose file is broken or gone does not."""
    try:
        return (
            bool(engine.settings.code) and code.as_saved(engine, game.name)[1].role is Role.EVALUATE
        )
    except InputError:
        return False
