"""The socket events that only a game between friends has."""

from typing import Annotated

from pydantic import Field

from search import InputError
from webapp.errors import Nothing, Payload
from webapp.play.friend_game import Offer
from webapp.play.friend_room import FriendRoom
from webapp.play.invitation import read_invitation
from webapp.play.visit import AtRevision, Query, Visit
from webapp.runtime.threads import off_loop


class AboutOffer(AtRevision):
    kind: Offer


class Name(Payload):
    name: Annotated[str, Field(max_length=1000)]


class Ending(Payload):
    is_win: bool


def offer(visit: Visit, message: AboutOffer) -> None:
    _room(visit).offer(visit.tab, message.kind, message.revision)


def accept(visit: Visit, message: AboutOffer) -> None:
    _room(visit).accept(visit.tab, message.kind, message.revision)


def refuse(visit: Visit, message: AboutOffer) -> None:
    """Decline the other's offer, or withdraw one's own."""
    _room(visit).refuse(visit.tab, message.kind, message.revision)


def set_name(visit: Visit, message: Name) -> None:
    _room(visit).set_name(visit.tab, message.name)


def claim(visit: Visit, message: Ending) -> None:
    _room(visit).claim(visit.tab, message.is_win)


def change_invitation(visit: Visit, message: Query) -> None:
    room = _room(visit)
    game = room.standing.board.game.name
    room.restart(visit.tab, *off_loop(read_invitation, game, message.query))


def withdraw_invitation(visit: Visit, message: Nothing) -> None:
    _room(visit).withdraw(visit.tab)


def _room(visit: Visit) -> FriendRoom:
    if not isinstance(visit.joined, FriendRoom):
        raise InputError("That is only for a game with a friend.")
    return visit.joined
