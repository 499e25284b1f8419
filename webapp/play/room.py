"""One visitor's own game, and the engines that play in it."""

import time
from dataclasses import replace
from functools import partial

from search import Board, IllegalMoveError, InputError, Outcome
from webapp.errors import StorageError
from webapp.frames import Json, legal_frames
from webapp.logs import note
from webapp.play.kept import absence, thought_of
from webapp.play.open_game import OpenGame
from webapp.play.setup import Setup
from webapp.play.standing import Standing
from webapp.play.tab import Tab
from webapp.play.thinking import MoveThinking
from webapp.play.verdicts import Verdicts
from webapp.runtime.threads import off_loop, spawn
from webapp.services import Services
from webapp.storage.shelf import Shelf
from webapp.storage.thoughts import StoredThought

# An engine that answers at once is hard to follow, so it waits out these times.
REPLY_SECONDS = 0.35
EXHIBITION_SECONDS = 0.6

ENGINES = "engines"
"""Beside the tabs, they too want a verdict: that on their latest move."""


class Room(OpenGame):
    def __init__(self, services: Services, shelf: Shelf, game_id: str, standing: Standing) -> None:
        super().__init__(game_id, standing, Verdicts(services, shelf.owner))
        self._services, self._shelf = services, shelf
        self._thinking: MoveThinking | None = None
        self._last_thought: Json | None = None

    def join(self, tab: Tab) -> None:
        self.tabs.add(tab)
        self._think_if_due()
        tab.send("state", self._state())
        if self._last_thought:
            tab.send("thinking", self._last_thought)

    def leave(self, tab: Tab) -> None:
        super().leave(tab)
        if not self.tabs:
            self._verdicts.forget(ENGINES)
            self._stop_thinking()

    def thought(self, tab: Tab, ply: int) -> Json:
        with self.lock:
            if not (kept := self._kept(ply)):
                return {"thought": None, "absent": absence(self.standing, ply)}
            verdict = kept.verdict or self._want_verdict(tab, self.standing.board_at(ply))
            return {"thought": thought_of(replace(kept, verdict=verdict)), "absent": None}

    def verdict(self, tab: Tab, ply: int) -> Json | None:
        with self.lock:
            kept = self._kept(ply)
            return (kept and kept.verdict) or self._want_verdict(tab, self.standing.board_at(ply))

    def play(self, tab: Tab, move: str, revision: str) -> None:
        with self.lock:
            board = self._current(revision).board
            if self.standing.outcome:
                raise IllegalMoveError("The game is over.")
            if not self.standing.setup.is_human(board.turn):
                raise IllegalMoveError("It is the engine's turn.")
            self._commit(self.standing.after(move))

    def take_back(self, revision: str) -> None:
        with self.lock:
            standing = self._current(revision)
            board = standing.board if standing.agreed else standing.before_last_own_move()
            if board is None:
                raise InputError("There is no move to take back.")
            self._commit(standing.back_to(board))

    def configure(self, setup: Setup) -> None:
        with self.lock:
            if self.standing.outcome:
                raise InputError("This game is over, so its players stay. Start a new game.")
            self._commit(
                replace(
                    self.standing, setup=setup, paused=self.standing.paused and setup.side == "none"
                )
            )

    def resign(self, tab: Tab, revision: str) -> None:
        """With two people, it is the one to move who resigns."""
        setup, board = self.standing.setup, self.standing.board
        loser = board.turn if setup.is_human(board.turn) else 1 - board.turn
        self.conclude(revision, Outcome(1 - loser, f"{board.game.players[loser]} resigned"))

    def conclude(self, revision: str, outcome: Outcome) -> None:
        """End the game by resignation or agreement."""
        with self.lock:
            standing = self._current(revision)
            if standing.outcome or not standing.board.moves or standing.setup.side == "none":
                raise InputError(
                    "Only a person's game in progress can be given up or agreed drawn."
                )
            self._commit(replace(standing, agreed=outcome))

    def set_paused(self, paused: bool) -> None:
        with self.lock:
            self._require_two_engines()
            standing = replace(self.standing, paused=paused)
            # A move that has been announced is only waiting out its time, and must be made.
            if self._thinking and self._thinking.move:
                self._commit_engine_move(standing, self._thinking)
            else:
                self._commit(standing)

    def step(self) -> None:
        """Have a paused game make one move."""
        with self.lock:
            self._require_two_engines()
            revision = self.revision
            if not self.standing.paused:
                self.set_paused(True)
            if self.revision == revision:
                self._think_if_due(despite_pause=True)
                self._broadcast()

    def move_now(self) -> None:
        if self._thinking:
            self._thinking.hurry()

    def _require_two_engines(self) -> None:
        if self.standing.setup.side != "none":
            raise InputError("Only a game between two engines can be paused or stepped.")

    def _current(self, revision: str) -> Standing:
        self._require_current(revision)
        return self.standing

    def _commit(self, standing: Standing, thought: StoredThought | None = None) -> None:
        standing = replace(standing, began=self.standing.began or time.time())
        off_loop(self._shelf.games.save, standing.to_stored(self.id), thought)
        if not self.standing.began or standing.outcome:
            event = "finished" if standing.outcome else "began"
            note(self._shelf.owner, f"{event} a game of {standing.board.game.title}")
        if len(standing.board.moves) < len(self.standing.board.moves):
            self._last_thought = None
        self._go_on_to(standing)
        self._stop_thinking(has_moved=bool(thought))
        self._think_if_due()
        self._broadcast()

    def _commit_engine_move(self, before: Standing, thinking: MoveThinking) -> None:
        assert thinking.move
        standing = before.after(thinking.move)
        verdict = self._verdicts.known(standing.board)
        self._commit(standing, StoredThought(thinking.to_store(), verdict))
        if verdict:
            self._tell("verdict", verdict)

    def _stop_thinking(self, has_moved: bool = False) -> None:
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None
            if not has_moved:
                self._last_thought = None

    def _think_if_due(self, despite_pause: bool = False) -> None:
        board, setup = self.standing.board, self.standing.setup
        is_resting = (self.standing.paused and not despite_pause) or not self.tabs
        if not (
            is_resting or self._thinking or self.standing.outcome or setup.is_human(board.turn)
        ):
            engine = setup.engines[board.turn]
            self._thinking = MoveThinking(
                self._services, self._shelf.owner, engine, board, self._send_thinking
            )
            spawn(self._make_engine_move, self._thinking)

    def _make_engine_move(self, thinking: MoveThinking) -> None:
        seconds = EXHIBITION_SECONDS if self.standing.setup.side == "none" else REPLY_SECONDS
        info = thinking.choose(seconds, partial(self._want_verdict, ENGINES))
        with self.lock:
            if info and not thinking.is_cancelled:
                try:
                    self._commit_engine_move(self.standing, thinking)
                except (StorageError, InputError) as error:
                    self._stop_thinking()
                    self._broadcast()
                    self._tell("problem", {"error": f"{error} Reload to try again."})

    def _kept(self, ply: int) -> StoredThought | None:
        self.standing.board_at(ply)
        if not self.standing.is_by_engine(ply):
            return None
        return off_loop(self._shelf.games.thoughts.get, self.id, ply)

    def _want_verdict(self, who: object, board: Board) -> Json | None:
        return self._verdicts.want(who, board, self._deliver_verdict)

    def _deliver_verdict(self, board: Board, verdict: Json) -> None:
        """One that comes before its move is left for that move to bring along."""
        with self.lock:
            ply = len(board.moves)
            if self.standing.board.moves[:ply] == board.moves:
                try:
                    if self.standing.is_by_engine(ply):
                        off_loop(self._shelf.games.thoughts.add_verdict, self.id, ply, verdict)
                finally:
                    self._tell("verdict", verdict)

    def _send_thinking(self, event: Json) -> None:
        self._last_thought = event
        for tab in list(self.tabs):
            tab.send_thinking(event)

    def _broadcast(self) -> None:
        self._tell("state", self._state())

    def _state(self) -> Json:
        board, setup = self.standing.board, self.standing.setup
        outcome = self.standing.outcome
        return self._common_state() | {
            "legal": legal_frames(board) if setup.is_human(board.turn) and not outcome else [],
            "players": self.standing.recorded_names() if outcome else setup.player_names(),
            "is_stored": self.standing.began > 0 and len(self._frames) > 1,
            "can_take_back": bool(self.standing.agreed or self.standing.before_last_own_move()),
            "search": self._thinking and self._thinking.id,
        }
