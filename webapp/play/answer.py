"""A finished search for a move, as the page and the store need it."""

from dataclasses import dataclass
from typing import Self

from search.coach.reasons import player_reason
from search.coach.sentences import words
from search.engine.player import PlayerKind
from webapp.frames import Json
from webapp.json_text import Fragment
from webapp.play.stored_search import how_to_repeat
from webapp.play.views import SearchView


@dataclass(frozen=True)
class Answer:
    """Plain data, so it can come from another process, and serve several games."""

    move: str
    ties: list[str]
    reason: str
    seconds: float
    steps: int
    """How many depths a tab can go through, trying each move at each."""
    shown: Fragment
    kept: Fragment
    recipe: Json
    verdict: Json | None = None
    """On the position after the move, if that was searched along with it."""

    @classmethod
    def of(cls, view: SearchView, kind: PlayerKind, has_steps: bool, has_growth: bool) -> Self:
        """It has steps only if the search has any to show."""
        search = view.search
        assert search, "only a finished search has an answer"
        info, board = search.result(), search.task.board
        is_textbook = kind.settings.traits.is_textbook and not kind.role.has_user_search
        has_choice = info.candidates and len(board.legal_moves()) > 1
        steps = info.depth if has_steps and is_textbook and has_choice else 0
        show = view.with_candidates if steps else view.with_growth if has_growth else view.to_json
        reason = words(player_reason(kind, board, search), board.game)
        recipe = how_to_repeat(search, kind.sources)
        shown, kept = Fragment(show()), Fragment(view.to_store())
        return cls(info.move, info.ties, reason, info.seconds, steps, shown, kept, recipe)
