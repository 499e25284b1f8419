"""A game between two visitors, with its watchers. Each tab is told what its seat may know."""

from collections.abc import Callable
from dataclasses import replace

from search import Board, InputError
from webapp.frames import Json, legal_frames
from webapp.logs import note
from webapp.play.absences import SECONDS_TO_WAIT, Absences
from webapp.play.friend_game import FriendGame, Offer
from webapp.play.kept import absence
from webapp.play.open_game import OpenGame
from webapp.play.tab import Tab
from webapp.play.verdicts import Verdicts
from webapp.runtime.threads import off_loop
from webapp.services import Services
from webapp.storage.friend_games import FoundFriendGame, FriendGameStore, new_friend_id

WATCHERS = "watchers"
"""The verdicts of all these games take their turns on the cores as one visitor."""


class FriendRoom(OpenGame):
    def __init__(self, services: Services, absences: Absences, found: FoundFriendGame) -> None:
        self._game, self._owners = FriendGame.from_stored(found), found.owners
        self._store = FriendGameStore(services.database, services.config.limits)
        self._absences = absences
        super().__init__(found.id, self._game.standing, Verdicts(services, WATCHERS))

    def admit(self, owner: str) -> None:
        """Give the free seat, if there is one, to anyone but the inviter."""
        with self.lock:
            if self._game.has_guest or owner in self._owners:
                return
            game = replace(self._game, has_guest=True)
            off_loop(self._store.seat, game.to_stored(self.id), owner)
            self._owners = self._owners[0], owner
            self._start_waiting(self.id)
            note(owner, f"joined a friend's game of {self.standing.board.game.title}")
            self._show(game)

    def join(self, tab: Tab) -> None:
        self.tabs.add(tab)
        # A user's game makes its frames slowly, and a later state must not overtake this one.
        with self.lock:
            tab.send("state", self._state(self._seat_of(tab)))
        self._tell_presence()

    def leave(self, tab: Tab) -> None:
        super().leave(tab)
        if (seat := self._seat_of(tab)) is not None:
            self._absences.saw(self.id, seat)
        self._tell_presence()

    @property
    def revision(self) -> str:
        return self._game.revision

    def may_study(self, tab: Tab) -> bool:
        return self._game.may_study(self._seat_of(tab))

    def thought(self, tab: Tab, ply: int) -> Json:
        self.standing.board_at(ply)
        return {"thought": None, "absent": absence(self.standing, ply)}

    def verdict(self, tab: Tab, ply: int) -> Json | None:
        return self._verdicts.want(tab, self.standing.board_at(ply), self._deliver_verdict)

    def play(self, tab: Tab, move: str, revision: str) -> None:
        self._act(tab, lambda game, seat: game.after(seat, move), revision)

    def resign(self, tab: Tab, revision: str) -> None:
        """It holds even if the other has moved meanwhile."""
        players = self.standing.board.game.players
        self._act(tab, lambda game, seat: game.ended(1 - seat, f"{players[seat]} resigned"))

    def offer(self, tab: Tab, kind: Offer, revision: str) -> None:
        self._act(tab, lambda game, seat: game.offered(seat, kind, new_friend_id()), revision)

    def accept(self, tab: Tab, kind: Offer, revision: str) -> None:
        self._act(tab, lambda game, seat: game.accepted(seat, kind, new_friend_id()), revision)

    def refuse(self, tab: Tab, kind: Offer, revision: str) -> None:
        self._act(tab, lambda game, seat: game.refused(seat, kind), revision)

    def set_name(self, tab: Tab, name: str) -> None:
        self._act(tab, lambda game, seat: game.named(seat, name))

    def claim(self, tab: Tab, is_win: bool) -> None:
        """End a game that the other has left."""

        def end(game: FriendGame, seat: int) -> FriendGame:
            if self._seconds_left(1 - seat) != 0:
                raise InputError(
                    f"Your friend has not been gone for {SECONDS_TO_WAIT // 60} minutes."
                )
            absent = self.standing.board.game.players[1 - seat]
            return game.ended(seat if is_win else None, f"{absent} left the game")

        self._act(tab, end)

    def restart(self, tab: Tab, board: Board, seat: int) -> None:
        with self.lock:
            self._require_seat(tab)
            game = self._game.restarted(board, seat)
            off_loop(self._store.save, game.to_stored(self.id))
            self._begin_with(game.standing)
            self._show(game)

    def withdraw(self, tab: Tab) -> None:
        with self.lock:
            self._require_seat(tab)
            self._game.require_free_seat()
            off_loop(self._store.withdraw, self.id)
            self._tell("withdrawn", {})

    def _act(
        self, tab: Tab, act: Callable[[FriendGame, int], FriendGame], revision: str | None = None
    ) -> None:
        """A player's change, which a `revision` ties to the position that they saw."""
        with self.lock:
            seat = self._require_seat(tab)
            if revision is not None:
                self._require_current(revision)
            game = act(self._game, seat)
            if game.rematch and not self._game.rematch:
                # One who is away would not hear of it, and could lose it by staying away.
                if not self._tabs_at(1 - seat):
                    raise InputError("Your friend has left. A rematch needs both of you here.")
                rematch = game.with_colors_swapped().to_stored(game.rematch)
                off_loop(self._store.add_rematch, game.to_stored(self.id), rematch)
                self._start_waiting(game.rematch)
            else:
                off_loop(self._store.save, game.to_stored(self.id))
            if game.standing.outcome and not self.standing.outcome:
                note(tab.owner, f"finished a friend's game of {self.standing.board.game.title}")
            self._show(game)

    def _show(self, game: FriendGame) -> None:
        """The players hear first, however many are watching."""
        is_reseated = game.seats != self._game.seats or game.has_guest != self._game.has_guest
        self._game = game
        self._go_on_to(game.standing)
        for seat in (0, 1, None):
            if tabs := self._tabs_at(seat):
                state = self._state(seat)
                for tab in tabs:
                    tab.send("state", state)
        if is_reseated:
            self._tell_presence()

    def _seat_of(self, tab: Tab) -> int | None:
        return dict(zip(self._owners, self._game.seats, strict=True)).get(tab.owner)

    def _require_seat(self, tab: Tab) -> int:
        if (seat := self._seat_of(tab)) is None:
            raise InputError("You are watching this game, so you cannot change it.")
        return seat

    def _tabs_at(self, seat: int | None) -> list[Tab]:
        return [it for it in self.tabs if self._seat_of(it) == seat]

    def _start_waiting(self, game_id: str) -> None:
        """Nobody has been away from a game that has only now begun."""
        for seat in (0, 1):
            self._absences.saw(game_id, seat)

    def _seconds_left(self, seat: int) -> float | None:
        return None if self._tabs_at(seat) else self._absences.seconds_left(self.id, seat)

    def _tell_presence(self) -> None:
        watchers = len({it.owner for it in self._tabs_at(None)})
        away = [self._seconds_left(seat) for seat in (0, 1)]
        self._tell("presence", {"seconds_left": away, "watchers": watchers})

    def _deliver_verdict(self, board: Board, verdict: Json) -> None:
        for tab in list(filter(self.may_study, self.tabs)):
            tab.send("verdict", verdict)

    def _state(self, seat: int | None) -> Json:
        game, board = self._game, self.standing.board
        return self._common_state() | {
            "legal": legal_frames(board) if game.may_move(seat) else [],
            "players": game.names_for(seat),
            "is_stored": seat is not None and bool(self.standing.outcome and board.moves),
            "can_take_back": False,
            "search": None,
            "friends": {
                "seat": seat,
                "has_guest": game.has_guest,
                "given_plies": self.standing.given_plies,
                "names": game.names,
                "offers": game.offers,
                "declined": game.declined,
                "possible_offers": [] if seat is None else game.possible_offers(seat),
                "has_help": game.has_help,
                "may_study": game.may_study(seat),
                "rematch": game.rematch,
            },
        }
