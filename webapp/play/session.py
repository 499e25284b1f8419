"""What one tab can ask of its game. Each method that takes a message is a socket event."""

from functools import partial
from typing import Annotated

from pydantic import Field

from search import InputError
from search.coach import advice
from search.core.catalog import listed_game
from search.core.scores import MAX_PLY
from webapp.errors import Nothing, Payload
from webapp.frames import Json, line_frames
from webapp.logs import short_name
from webapp.play import advising, rules
from webapp.play.lobby import Lobby
from webapp.play.room import Room
from webapp.play.setup import read_invitation, read_query
from webapp.play.state import Offer
from webapp.play.tab import Tab
from webapp.play.thinking import Thinking
from webapp.runtime.threads import off_loop, spawn
from webapp.services import Services
from webapp.storage.database import ID_PATTERN


class Query(Payload):
    query: str


class Join(Query):
    game: str
    id: Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
    visitor: str = ""
    """Whom the page was made for. A tab that was asleep may reconnect with another's cookie."""


class AtRevision(Payload):
    revision: str


class Move(AtRevision):
    move: str


class AboutOffer(AtRevision):
    kind: Offer


class Name(Payload):
    name: Annotated[str, Field(max_length=1000)]


class Claim(Payload):
    is_win: bool


class Pause(Payload):
    paused: bool


class AtPly(Payload):
    ply: int


class Analyze(AtPly):
    algorithm: str
    lines: int = 1


class Preview(AtPly):
    moves: Annotated[list[str], Field(max_length=MAX_PLY)]


class SocketSession:
    def __init__(self, services: Services, lobby: Lobby, tab: Tab) -> None:
        self._services, self._lobby, self.tab, self.owner = services, lobby, tab, tab.owner
        self._joined: Room | None = None
        self._analysis: Thinking | None = None
        self.is_closed = False

    def close(self) -> None:
        self.is_closed = True
        self._leave()

    def join(self, message: Join) -> None:
        if message.visitor not in ("", short_name(self.owner)):
            self.tab.send("signed_out", {})
            raise InputError("This browser has been signed out.")
        game = listed_game(message.game).name
        room = self._lobby.enter(self.owner, game, message.id, message.query)
        self._leave()
        if not self.is_closed:
            self._joined = room
            room.join(self.tab)

    def move(self, message: Move) -> None:
        self._room.act(self.tab, partial(rules.move, move=message.move), message.revision)

    def resign(self, message: AtRevision) -> None:
        """A friend's holds even if the other has moved meanwhile."""
        revision = None if self._room.state.is_between_friends else message.revision
        self._room.act(self.tab, rules.resign, revision)

    def offer(self, message: AboutOffer) -> Json:
        state = self._room.state
        if message.kind == "draw" and rules.may_offer_draw(state):
            choose = partial(self._services.choose, owner=self.owner)
            engines = [seat for seat in (0, 1) if not state.setup.is_human(seat)]
            if not all(advice.accepts_draw(state.board, seat, choose) for seat in engines):
                return {"declined": True}
        self._room.act(self.tab, partial(rules.offer, kind=message.kind), message.revision)
        return {}

    def accept(self, message: AboutOffer) -> None:
        self._room.act(self.tab, partial(rules.accept, kind=message.kind), message.revision)

    def refuse(self, message: AboutOffer) -> None:
        self._room.act(self.tab, partial(rules.refuse, kind=message.kind), message.revision)

    def claim(self, message: Claim) -> None:
        self._room.claim(self.tab, message.is_win)

    def set_name(self, message: Name) -> None:
        self._room.act(self.tab, partial(rules.set_name, name=message.name))

    def change_invitation(self, message: Query) -> None:
        board, seat = off_loop(read_invitation, self._room.state.board.game.name, message.query)
        self._room.act(self.tab, partial(rules.change_invitation, board=board, new_seat=seat))

    def withdraw_invitation(self, message: Nothing) -> None:
        self._room.withdraw(self.tab)

    def hint(self, message: AtPly) -> Json:
        board = self._studied.state.board_at(message.ply)
        return advising.hint(board, self._services, self.owner)

    def threat(self, message: AtPly) -> Json:
        board = self._studied.state.board_at(message.ply)
        return advising.threat(board, self._services, self.owner)

    def thought(self, message: AtPly) -> Json:
        return self._studied.thought(self.tab, message.ply)

    def verdict(self, message: AtPly) -> Json:
        return {"verdict": self._studied.verdict(self.tab, message.ply)}

    def move_now(self, message: Nothing) -> None:
        self._room.move_now()

    def pause(self, message: Pause) -> None:
        self._room.set_paused(message.paused)

    def step(self, message: Nothing) -> None:
        self._room.step()

    def configure(self, message: Query) -> None:
        """Change who plays, and how, from the next move on."""
        game, saved = self._room.state.board.game, self._services.shelf(self.owner).weight_sets
        _, setup = off_loop(read_query, game.name, message.query, saved.weights)
        self._room.act(self.tab, partial(rules.configure, setup=setup))

    def analyze(self, message: Analyze) -> Json:
        """Search one position of the game, for this tab alone, with the evaluation in play."""
        state = self._studied.state
        board = state.board_at(message.ply)
        asks = partial(self._services.code.has_evaluation, game=board.game.name)
        engine = state.setup.analyst(message.algorithm, message.lines, board, asks)
        self.stop_analysis(Nothing())
        if board.outcome:
            raise InputError("The game is over here, so there is nothing to analyze.")
        self._services.scheduler.admit(self.owner)
        self._analysis = Thinking(self._services, self.owner, engine, board, self.tab.send_thinking)
        spawn(self._analysis.run)
        return {"id": self._analysis.id}

    def stop_analysis(self, message: Nothing) -> None:
        if self._analysis:
            self._analysis.cancel()
            self._analysis = None

    def preview(self, message: Preview) -> Json:
        return {"frames": line_frames(self._studied.state.board_at(message.ply), message.moves)}

    @property
    def _room(self) -> Room:
        if self._joined is None:
            raise InputError("Join a game first.")
        return self._joined

    @property
    def _studied(self) -> Room:
        """The room, for every event that has the engine look at its game."""
        if not self._room.may_study(self.tab):
            raise InputError("The engine gives no help in this game until it is over.")
        return self._room

    def _leave(self) -> None:
        self.stop_analysis(Nothing())
        if self._joined:
            self._joined.leave(self.tab)
            self._joined = None
