"""A game between two visitors, and the rules of what each may do. Every change gives a new one."""

import time
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, Self

from search import Board, Engine, IllegalMoveError, InputError, Outcome
from webapp.frames import Json
from webapp.play.setup import Setup
from webapp.play.standing import Standing
from webapp.storage.friend_games import FoundFriendGame, StoredFriendGame
from webapp.storage.games import StoredGame

Offer = Literal["take_back", "draw", "rematch", "help"]
MAX_NAME_LENGTH = 30

_TWO_PEOPLE = Setup("both", (Engine(), Engine()))
_JOINERS = "\u200c\u200d"
"""Invisible, but some scripts and emoji are spelled with them."""


@dataclass(frozen=True)
class FriendGame:
    standing: Standing
    inviter_seat: int
    has_guest: bool = False
    names: tuple[str, ...] = ("", "")
    offers: Mapping[Offer, int] = field(default_factory=dict)
    """The seat that made each offer that stands."""
    declined: Mapping[Offer, int] = field(default_factory=dict)
    """The seat that made each refused offer. It may not ask again in the same position."""
    has_help: bool = False
    is_under_way: bool = False
    """Both have moved. No take-back undoes this."""
    changes: int = 0
    """Of the position or result. Unlike a hash of the line, it never comes round again."""
    rematch: str | None = None
    inviter_origin: str = ""
    """Where the inviter's browser knows this server, if others cannot use that address."""

    @classmethod
    def starting(cls, board: Board, seat: int) -> Self:
        if board.outcome:
            raise InputError("The game is already over in that position. Choose another.")
        return cls(Standing(board, _TWO_PEOPLE, began=time.time()), seat)

    @classmethod
    def from_stored(cls, found: FoundFriendGame) -> Self:
        state = dict(found.state)
        board = Board.replay(found.game, state.pop("start"), state.pop("given"))
        agreed = (ending := state.pop("agreed")) and Outcome(*ending)
        start = Standing(board, _TWO_PEOPLE, agreed=agreed, began=state.pop("began"))
        standing = reduce(Standing.after, state.pop("played"), start)
        return cls(standing, names=tuple(state.pop("names")), **state)

    def to_stored(self, game_id: str) -> StoredFriendGame:
        state: Json = dict(vars(self))
        standing = state.pop("standing")
        board, agreed, given = standing.board, standing.agreed, standing.given_plies
        state |= {
            "start": board.start,
            "given": board.moves[:given],
            "played": board.moves[given:],
            "agreed": agreed and [agreed.winner, agreed.reason],
            "began": standing.began,
        }
        is_played = self.has_guest and bool(board.moves)
        seats = self.seats if is_played and standing.outcome else ()
        copies = [self._copy_for(seat, game_id) for seat in seats]
        return StoredFriendGame(game_id, board.game.name, state, is_played, copies)

    @property
    def seats(self) -> tuple[int, int]:
        """The inviter's and the guest's."""
        return self.inviter_seat, 1 - self.inviter_seat

    @property
    def revision(self) -> str:
        return f"{self.standing.revision}.{self.changes}"

    def names_for(self, viewer: int | None) -> list[str]:
        """What a seat, or a watcher, calls the players."""
        players = self.standing.board.game.players
        return [
            name or (players[seat] if viewer is None else "You" if seat == viewer else "Friend")
            for seat, name in enumerate(self.names)
        ]

    def may_study(self, viewer: int | None) -> bool:
        return viewer is None or self.has_help or bool(self.standing.outcome)

    def may_move(self, viewer: int | None) -> bool:
        return viewer == self.standing.board.turn and not self.standing.outcome

    def after(self, seat: int, move: str) -> Self:
        self._require_unfinished()
        if not self.may_move(seat):
            raise IllegalMoveError("It is your friend's turn.")
        game = self._moved_to(self.standing.after(move))
        # As at a real board, a draw may be offered with a move.
        if self.offers.get("draw") == seat and not game.standing.outcome:
            return replace(game, offers={**game.offers, "draw": seat})
        return game

    def named(self, seat: int, name: str) -> Self:
        self._require_unfinished()
        name = " ".join(name.split())
        if len(name) > MAX_NAME_LENGTH:
            raise InputError(f"A name may have at most {MAX_NAME_LENGTH} characters.")
        if any(unicodedata.category(it) in ("Cc", "Cf") and it not in _JOINERS for it in name):
            raise InputError("A name may not have invisible characters.")
        # Pages call their own reader so, which would be untrue on everyone else's.
        return replace(self, names=_with(self.names, seat, "" if name.lower() == "you" else name))

    def restarted(self, board: Board, seat: int) -> Self:
        """The same invitation, with another start or seat."""
        self.require_free_seat()
        return replace(
            self._moved_to(self.starting(board, seat).standing),
            inviter_seat=seat,
            names=_with(("", ""), seat, self.names[self.inviter_seat]),
            offers=dict.fromkeys(self.offers, seat),
        )

    def ended(self, winner: int | None, reason: str) -> Self:
        self._require_unfinished()
        if not self.has_guest:
            raise InputError("Your friend has not come yet.")
        return self._moved_to(replace(self.standing, agreed=Outcome(winner, reason)))

    def possible_offers(self, seat: int) -> list[Offer]:
        is_over = bool(self.standing.outcome)
        is_on = self.has_guest and not is_over
        is_due: dict[Offer, bool] = {
            "take_back": is_on and any(it == seat for it, _ in self.standing.movers),
            "draw": is_on,
            "rematch": self.has_guest and is_over and not self.rematch,
            "help": not (is_over or self.has_help or self.is_under_way),
        }
        return [kind for kind, it in is_due.items() if it and self.declined.get(kind) != seat]

    def offered(self, seat: int, kind: Offer, new_id: str) -> Self:
        """Two offers that cross are an agreement, but two take-backs are of different moves."""
        if self.offers.get(kind) == 1 - seat:
            if kind == "take_back":
                raise InputError("Your friend has asked for a take-back first. Answer that.")
            return self.accepted(seat, kind, new_id)
        if kind not in self.possible_offers(seat):
            raise InputError("That cannot be offered now.")
        return replace(self, offers={**self.offers, kind: seat})

    def accepted(self, seat: int, kind: Offer, new_id: str) -> Self:
        """`new_id` is for a rematch."""
        if self.offers.get(kind) != 1 - seat:
            raise InputError("That offer no longer stands.")
        if kind == "draw":
            return self.ended(None, "agreed")
        if kind == "take_back":
            return self._moved_to(self.standing.back_to(self._before_last_move_of(1 - seat)))
        offers, declined = _without(self.offers, kind), _without(self.declined, kind)
        rest = replace(self, offers=offers, declined=declined)
        return replace(rest, has_help=True) if kind == "help" else replace(rest, rematch=new_id)

    def refused(self, seat: int, kind: Offer) -> Self:
        """The other's offer declined, or one's own withdrawn."""
        declined = {kind: 1 - seat} if self.offers.get(kind) == 1 - seat else {}
        return replace(
            self, offers=_without(self.offers, kind), declined={**self.declined, **declined}
        )

    def with_colors_swapped(self) -> Self:
        start = self.standing.board_at(self.standing.given_plies)
        fresh = self.starting(start, 1 - self.inviter_seat)
        return replace(
            fresh, has_guest=True, names=self.names[::-1], inviter_origin=self.inviter_origin
        )

    def require_free_seat(self) -> None:
        if self.has_guest:
            raise InputError("Your friend has joined, so the game has begun.")

    def _require_unfinished(self) -> None:
        if self.standing.outcome:
            raise InputError("The game is over.")

    def _moved_to(self, standing: Standing) -> Self:
        """An offer is about one position. Only that of help lasts, until both have moved."""
        is_under_way = self.is_under_way or len({seat for seat, _ in standing.movers}) == 2
        lasts = "help" in self.offers and not (is_under_way or standing.outcome)
        return replace(
            self,
            standing=standing,
            offers={"help": self.offers["help"]} if lasts else {},
            declined={},
            is_under_way=is_under_way,
            changes=self.changes + 1,
        )

    def _before_last_move_of(self, seat: int) -> Board:
        earlier = (it.previous for it in self.standing.board.lineage())
        return next(it for it in earlier if it and it.turn == seat)

    def _copy_for(self, seat: int, game_id: str) -> StoredGame:
        stored = self.standing.to_stored(game_id)
        names = dict(zip(self.standing.board.game.players, self.names_for(seat), strict=True))
        record = replace(stored.record, tags=list((dict(stored.record.tags) | names).items()))
        return StoredGame(game_id, record, {**(stored.play or {}), "seat": seat})


def _with(names: tuple[str, ...], seat: int, name: str) -> tuple[str, ...]:
    return *names[:seat], name, *names[seat + 1 :]


def _without(offers: Mapping[Offer, int], kind: Offer) -> dict[Offer, int]:
    return {it: seat for it, seat in offers.items() if it != kind}
