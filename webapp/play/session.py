"""What one tab can ask of its game.

Each public method but `close` is a socket event, and its parameters are the message's fields.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from search import Board, InputError
from search.coach import advice
from search.core.catalog import listed_game
from search.core.scores import MAX_PLY
from webapp.errors import AbandonedError
from webapp.frames import Json, line_frames
from webapp.logs import short_name
from webapp.play import advising, rules
from webapp.play.backlog import seconds_queued, step_aside
from webapp.play.lobby import Lobby
from webapp.play.reconsidering import Reconsidering
from webapp.play.room import Room
from webapp.play.setup import read_invitation, read_query
from webapp.play.state import Offer
from webapp.play.stored_search import load_move
from webapp.play.tab import Tab
from webapp.play.thinking import Thinking
from webapp.runtime.request_context import asker
from webapp.runtime.threads import off_loop, spawn
from webapp.services import Services
from webapp.storage.database import ID_PATTERN

GameId = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
SeatNumber = Annotated[int, Field(ge=0, le=1)]


class SocketSession:
    def __init__(self, services: Services, lobby: Lobby, tab: Tab) -> None:
        self._services, self._lobby, self.tab, self.owner = services, lobby, tab, tab.owner
        self._joined: Room | None = None
        self._analysis: Thinking | None = None
        self._reconsidering: Reconsidering | None = None
        self._questions = 0
        self._choose = partial(services.choose, owner=tab.owner)
        self.is_closed = False

    @property
    def is_playing_a_friend(self) -> bool:
        state = self._joined.state if self._joined else None
        is_under_way = state and state.is_between_friends and state.has_guest and not state.outcome
        return bool(state and is_under_way and state.seat_of(self.owner) is not None)

    def close(self) -> None:
        self.is_closed = True
        self._leave()

    def join(self, query: str, game: str, id: GameId, visitor: str = "") -> None:
        """The page was made for `visitor`. A tab that slept may reconnect with another's cookie."""
        if visitor not in ("", short_name(self.owner)):
            self.tab.send("signed_out", {})
            raise InputError("This browser has been signed out.")
        room = self._lobby.enter(self.owner, listed_game(game).name, id, query)
        self._leave()
        if not self.is_closed:
            self._joined = room
            room.join(self.tab)

    def move(self, revision: str, move: str) -> None:
        self._room.act(self.tab, partial(rules.move, move=move), revision, seconds_queued.get())

    def resign(self, revision: str) -> None:
        """A friend's holds even if the other has moved meanwhile."""
        is_unconditional = self._room.state.is_between_friends
        self._room.act(self.tab, rules.resign, None if is_unconditional else revision)

    def offer(self, revision: str, kind: Offer) -> Json:
        state = self._room.state
        if kind == "draw" and rules.may_offer_draw(state):
            engines = [seat for seat in (0, 1) if not state.setup.is_human(seat)]
            if not all(advice.accepts_draw(state.board, seat, self._choose) for seat in engines):
                return {"declined": True}
        self._room.act(self.tab, partial(rules.offer, kind=kind), revision)
        return {}

    def accept(self, revision: str, kind: Offer) -> None:
        self._room.act(self.tab, partial(rules.accept, kind=kind), revision)

    def refuse(self, revision: str, kind: Offer) -> None:
        self._room.act(self.tab, partial(rules.refuse, kind=kind), revision)

    def claim(self, is_win: bool) -> None:
        self._room.claim(self.tab, is_win)

    def read_clock(self) -> Json:
        """For a tab that may have slept, and lost count."""
        return {"clock": self._room.read_clock()}

    def set_name(self, name: Annotated[str, Field(max_length=1000)]) -> None:
        self._room.act(self.tab, partial(rules.set_name, name=name))

    def change_invitation(self, query: str) -> None:
        state = self._room.state
        terms = off_loop(read_invitation, state.board.game.name, query, state.setup.control)
        self._room.act(self.tab, partial(rules.change_invitation, terms=terms))

    def withdraw_invitation(self) -> None:
        self._room.withdraw(self.tab)

    def hint(self, ply: int) -> Json:
        left = self._studied.seconds_to_move()
        return self._advise(ply, partial(advising.hint, choose=self._choose, seconds_left=left))

    def threat(self, ply: int) -> Json:
        return self._advise(ply, partial(advising.threat, choose=self._choose))

    def oversight(self) -> Json:
        """What the engine could not see, in a game that a person has won."""
        room, shelf = self._studied, self._services.shelf(self.owner)
        return advising.oversight(room.state, shelf, room.id, self._choose)

    def thought(self, ply: int) -> Json:
        return self._studied.thought(self.tab, ply)

    def verdict(self, ply: int) -> Json:
        return {"verdict": self._studied.verdict(self.tab, ply)}

    def move_now(self) -> None:
        self._room.move_now()

    def watch(self, is_watching: bool) -> None:
        """Say whether this tab would show a small search step by step, so that its move waits."""
        self.tab.is_watching = is_watching

    def pause(self, paused: bool) -> None:
        self._room.set_paused(paused)

    def step(self) -> None:
        self._room.step()

    def configure(self, query: str) -> None:
        """Change who plays, and how, from the next move on."""
        state, saved = self._room.state, self._services.shelf(self.owner).weight_sets.weights
        game, control = state.board.game.name, state.setup.control
        _, setup = off_loop(read_query, game, query, saved, control=control)
        self._room.act(self.tab, partial(rules.configure, setup=setup))

    def weigh(self, seat: SeatNumber, weights: dict[str, float]) -> None:
        """Change some weights of the seat's engine, and nothing else about it."""
        self._room.act(self.tab, partial(rules.weigh, of=seat, changes=weights))

    def reset_weights(self, seat: SeatNumber) -> None:
        self._room.act(self.tab, partial(rules.reset_weights, of=seat))

    def reconsider(self, seat: SeatNumber, ply: int, question: int) -> None:
        """Ask what the seat's engine would now have played. This ends any earlier question."""
        room = self._studied
        self._stop_reconsidering()
        self._reconsidering = Reconsidering(self._services, self.tab, question)
        spawn(self._reconsidering.run, room.id, room.state, seat, ply)

    def answer_again(self, revision: str) -> None:
        room = self._room
        board, seed = room.state.board, None
        if room.state.is_by_engine(ply := len(board.moves)):
            shelf = self._services.shelf(self.owner)
            recipe = off_loop(load_move, shelf, board.game.name, room.id, ply).recipe
            seed = recipe.seed if recipe else None
        room.act(self.tab, partial(rules.answer_again, seed=seed), revision)

    def analyze(self, ply: int, algorithm: str, lines: int = 1) -> Json:
        """Search one position of the game, for this tab alone, with the evaluation in play."""
        state = self._studied.state
        board = state.board_at(ply)
        asks = partial(self._services.code.has_evaluation, game=board.game.name)
        engine = state.setup.analyst(algorithm, lines, board, asks)
        self.stop_analysis()
        if board.outcome:
            raise InputError("The game is over here, so there is nothing to analyze.")
        self._services.scheduler.admit(self.owner)
        self._analysis = Thinking(self._services, self.owner, engine, board, self.tab.send_thinking)
        spawn(self._analysis.run)
        return {"id": self._analysis.id}

    def stop_analysis(self) -> None:
        if self._analysis:
            self._analysis.cancel()
            self._analysis = None

    def preview(self, ply: int, moves: Annotated[list[str], Field(max_length=MAX_PLY)]) -> Json:
        return {"frames": line_frames(self._studied.state.board_at(ply), moves)}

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

    def _advise(self, ply: int, find: Callable[[Board], Json]) -> Json:
        """No move waits for advice. It lapses, and is empty, if the game or the tab moves on."""
        room, tab = self._studied, asker.get()
        board = room.state.board_at(ply)
        self._questions += 1
        asked = self._questions, room.state.revision

        def has_lapsed() -> bool:
            return tab.has_gone() or asked != (self._questions, room.state.revision)

        step_aside.get()()
        token = asker.set(replace(tab, has_gone=has_lapsed))
        try:
            return find(board)
        except AbandonedError:
            return {}
        finally:
            asker.reset(token)

    def _stop_reconsidering(self) -> None:
        if self._reconsidering:
            self._reconsidering.cancel()

    def _leave(self) -> None:
        self._stop_reconsidering()
        self.stop_analysis()
        if self._joined:
            self._joined.leave(self.tab)
            self._joined = None
