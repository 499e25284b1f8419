"""What one tab can ask of its game. Each method that takes a message is a socket event."""

from functools import partial
from typing import Annotated

from pydantic import Field

from search import Board, Engine, Info, InputError, Outcome
from search.coach import advice
from search.core.catalog import listed_game
from search.core.scores import MAX_PLY
from webapp.errors import Nothing, Payload
from webapp.frames import Json, line_frames
from webapp.logs import short_name
from webapp.play import advising
from webapp.play.deciding import has_own_evaluation
from webapp.play.lobby import Lobby
from webapp.play.open_game import OpenGame
from webapp.play.room import Room
from webapp.play.setup import read_query
from webapp.play.tab import Tab
from webapp.play.thinking import Thinking
from webapp.runtime.threads import off_loop, spawn
from webapp.services import Services
from webapp.storage.database import ID_PATTERN
from webapp.storage.shelf import Shelf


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


class Pause(Payload):
    paused: bool


class AtPly(Payload):
    ply: int


class Analyze(AtPly):
    algorithm: str
    lines: int = 1


class Preview(AtPly):
    moves: Annotated[list[str], Field(max_length=MAX_PLY)]


class Visit:
    def __init__(self, services: Services, lobby: Lobby, shelf: Shelf, tab: Tab) -> None:
        self._shelf, self.owner = shelf, shelf.owner
        self._services, self._lobby, self.tab = services, lobby, tab
        self._joined: OpenGame | None = None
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
        room = self._lobby.enter(self._shelf, game, message.id, message.query)
        self._leave()
        if not self.is_closed:
            self._joined = room
            room.join(self.tab)

    def move(self, message: Move) -> None:
        self.joined.play(self.tab, message.move, message.revision)

    def take_back(self, message: AtRevision) -> None:
        self._room.take_back(message.revision)

    def resign(self, message: AtRevision) -> None:
        self.joined.resign(self.tab, message.revision)

    def offer_draw(self, message: AtRevision) -> Json:
        setup, board = self._room.standing.setup, self._room.standing.board
        for seat in (0, 1):
            if not (setup.is_human(seat) or advice.accepts_draw(board, seat, self._choose)):
                return {"declined": True}
        self._room.conclude(message.revision, Outcome(None, "agreed"))
        return {"declined": False}

    def hint(self, message: AtPly) -> Json:
        board = self._studied.standing.board_at(message.ply)
        return advising.hint(board, self._services, self.owner)

    def threat(self, message: AtPly) -> Json:
        board = self._studied.standing.board_at(message.ply)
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
        game = self._room.standing.board.game.name
        _, setup = off_loop(read_query, game, message.query, self._shelf.weight_sets.weights)
        self._room.configure(setup)

    def analyze(self, message: Analyze) -> Json:
        """Search one position of the game, for this tab alone, with the evaluation in play."""
        standing = self._studied.standing
        board = standing.board_at(message.ply)
        asks = partial(has_own_evaluation, game=board.game, code=self._services.code)
        engine = standing.setup.analyst(message.algorithm, message.lines, board, asks)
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
        return {"frames": line_frames(self._studied.standing.board_at(message.ply), message.moves)}

    @property
    def joined(self) -> OpenGame:
        if self._joined is None:
            raise InputError("Join a game first.")
        return self._joined

    @property
    def _room(self) -> Room:
        if not isinstance(self.joined, Room):
            raise InputError("That cannot be done in a game between friends.")
        return self.joined

    @property
    def _studied(self) -> OpenGame:
        """The game, for every event that has the engine look at it."""
        if not self.joined.may_study(self.tab):
            raise InputError("The engine gives no help in this game until it is over.")
        return self.joined

    def _choose(self, engine: Engine, board: Board) -> Info:
        return self._services.choose(engine, board, self.owner)

    def _leave(self) -> None:
        self.stop_analysis(Nothing())
        if self._joined:
            self._joined.leave(self.tab)
            self._joined = None
