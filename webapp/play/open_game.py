"""What every kind of room has: a game's tabs, its pictures and its verdicts."""

from abc import ABC, abstractmethod

from gevent.lock import RLock

from search import InputError
from webapp.frames import Json, frame
from webapp.play.setup import settings_text, write_query
from webapp.play.standing import Standing
from webapp.play.tab import Tab
from webapp.play.verdicts import Verdicts


class OpenGame(ABC):
    """A game that some tab has open. Every change is stored before anyone is told of it."""

    def __init__(self, game_id: str, standing: Standing, verdicts: Verdicts) -> None:
        self.id, self._verdicts = game_id, verdicts
        self.tabs: set[Tab] = set()
        self.lock = RLock()
        self._begin_with(standing)

    @abstractmethod
    def join(self, tab: Tab) -> None:
        """It must add the tab before it waits, or that could close meanwhile and never leave."""

    @abstractmethod
    def play(self, tab: Tab, move: str, revision: str) -> None: ...

    @abstractmethod
    def resign(self, tab: Tab, revision: str) -> None: ...

    @abstractmethod
    def thought(self, tab: Tab, ply: int) -> Json:
        """The search behind the move that led to `ply`. A missing verdict is sent later."""

    @abstractmethod
    def verdict(self, tab: Tab, ply: int) -> Json | None:
        """The verdict on any position. One that has yet to be made is sent later."""

    def may_study(self, tab: Tab) -> bool:
        """Whether the engine may tell this tab anything about the game."""
        return True

    def leave(self, tab: Tab) -> None:
        self.tabs.discard(tab)
        self._verdicts.forget(tab)

    @property
    def revision(self) -> str:
        return self.standing.revision

    def _require_current(self, revision: str) -> None:
        if revision != self.revision:
            raise InputError("The game has moved on, so that was not done.")

    def _begin_with(self, standing: Standing) -> None:
        self.standing = standing
        self._frames = [frame(board) for board in standing.board.lineage()][::-1]
        self._setup_as_text = _setup_as_text(standing)

    def _go_on_to(self, standing: Standing) -> None:
        """It is at most one move ahead of the last, or any number behind."""
        if standing.setup is not self.standing.setup:
            self._setup_as_text = _setup_as_text(standing)
        self.standing = standing
        self._frames[len(standing.board.moves) :] = [frame(standing.board)]

    def _tell(self, event: str, data: Json) -> None:
        for tab in list(self.tabs):
            tab.send(event, data)

    def _common_state(self) -> Json:
        outcome = self.standing.outcome
        return {
            "revision": self.revision,
            "frames": [
                *self._frames[:-1],
                self._frames[-1] | {"outcome": outcome and vars(outcome)},
            ],
            "side": self.standing.setup.side,
            **self._setup_as_text,
            "paused": self.standing.paused,
        }


def _setup_as_text(standing: Standing) -> Json:
    setup, start = standing.setup, standing.board_at(0)
    return {
        "engines": [settings_text(it.settings) for it in setup.engines],
        "searches": [settings_text(it.settings_for(start.game.name)) for it in setup.engines],
        "query": write_query(start, setup),
    }
