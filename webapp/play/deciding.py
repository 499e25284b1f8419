"""Who decides an engine's moves: Plyglass's search and weights, or a user's code.

What is said of a move must be true of whoever made it, so the words depend on that.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from search import Board, Engine, InputError, Search
from search.algorithms.registry import Instant
from search.coach.coaching import Reason
from search.coach.reasons import move_reason
from search.coach.sentences import MoveReason
from search.core.game import Game
from search.usercode.loading import Contents
from search.usercode.players.roles import Role, role_of
from webapp.engines import settings_from_json, settings_to_json
from webapp.runtime.threads import off_loop
from webapp.usercode.loaded import LoadedCode

OWN_PLAYERS = ("choose", "homework")
"""In these roles the search itself is the user's, so Plyglass knows only what it reports."""


@dataclass(frozen=True)
class Decider:
    engine: Engine
    role: Role = "weights"
    files: tuple[Contents, ...] = ()
    """All the code that it runs."""

    @classmethod
    def now(cls, engine: Engine, game: Game[Any], code: LoadedCode) -> "Decider":
        """By the files as they are now, which may have been saved, moved or brought back."""
        if not engine.is_plain(game.name):
            return cls(engine)
        stored = settings_to_json(engine.settings.given())
        own = code.find(stored["code"]).read_well() if "code" in stored else None
        engine = Engine(**off_loop(settings_from_json, stored, game.name))
        weights = engine.weights(game.name)
        paths = off_loop(
            lambda: {game.file, *(weights.own[it].found() for it in weights.used_own())}
        )
        others = [code.find(it.stem).read_well() for it in paths if it]
        role = role_of(engine.settings, weights, own)
        if role == "weights" and not game.is_builtin:
            role = "evaluate"
        return cls(engine, role, (own, *others) if own else tuple(others))

    @property
    def file(self) -> str | None:
        code = self.engine.settings.code
        return Path(code).name if code else None

    @property
    def is_own_player(self) -> bool:
        return self.role in OWN_PLAYERS

    def reason(self, board: Board, search: Search) -> Reason:
        engine, game, moves = self.engine, board.game.name, len(board.legal_moves())
        if self.is_own_player or isinstance(engine.settings.traits, Instant):
            if moves == 1:
                return MoveReason.ONLY_MOVE()
            if not self.is_own_player:
                return MoveReason.RANDOM(count=moves)
            if not search.runner.has_begun:
                return MoveReason.STOPPED()
            return MoveReason.USER_CODE(file=self.file)
        # Features are named by scoring lines again, here, where no user's code may run.
        weights = None if engine.is_plain(game) else engine.weights(game)
        return move_reason(board, search.result(), weights, engine.settings_for(game))


def has_own_evaluation(engine: Engine, game: Game[Any], code: LoadedCode) -> bool:
    """Whether it judges by its file's `evaluate`. One whose file is broken or gone does not."""
    try:
        return bool(engine.settings.code) and Decider.now(engine, game, code).role == "evaluate"
    except InputError:
        return False
