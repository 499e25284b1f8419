"""Inviting a friend, and the link that leads to the game."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import request, url_for

from webapp.config import ip_address, is_loopback
from webapp.errors import NotFoundError
from webapp.frames import frame
from webapp.logs import note
from webapp.network import network_addresses
from webapp.pages.common import full_link
from webapp.play.friend_game import FriendGame
from webapp.play.invitation import read_invitation
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf
from webapp.services import services
from webapp.storage.friend_games import FoundFriendGame, FriendGameStore, new_friend_id
from webapp.storage.games import StoredGame


def friend_games() -> FriendGameStore:
    return FriendGameStore(services().database, services().config.limits)


def invite(game: str, query: str) -> str:
    """Store a new game with a free seat, and give its address."""
    inviter, game_id = shelf().owner, new_friend_id()
    invitation = FriendGame.starting(*off_loop(read_invitation, game, query))
    if _is_private_address():
        invitation = replace(invitation, inviter_origin=request.host_url.rstrip("/"))
    off_loop(friend_games().invite, invitation.to_stored(game_id), inviter)
    note(inviter, "invited a friend")
    return url_for("play.show", name=game, game_id=game_id)


def invite_links() -> dict[str, str]:
    """This page's address as other machines can open it, by each host. The likeliest is first."""
    if _is_private_address() and (hosts := network_addresses()):
        port = request.environ["SERVER_PORT"]
        return {host: f"http://{host}:{port}{request.path}" for host in hosts}
    return {request.host: full_link(request.path)}


def qr_code(link: str) -> str:
    """As SVG. Cameras want dark on light, whatever the page's colors."""
    return segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff")


def inviters_own_address(found: FoundFriendGame) -> str | None:
    """Where to send the server's own machine when it opens a link that it made as `localhost`.

    Its browser has another cookie under the link's name, so it would take the friend's seat, or
    only watch its own game.
    """
    origin, host = found.state["inviter_origin"], urlsplit(request.host_url).hostname
    is_own_machine = request.remote_addr == host and not _is_private_address()
    return origin + request.path if is_own_machine and origin else None


def rematch_of(copy: StoredGame) -> dict[str, Any]:
    """For a game from the library: whether a rematch `is_offered`, or the `id` of one begun."""
    if not (services().config.is_shared and copy.play and "seat" in copy.play):
        return {}
    try:
        state = off_loop(friend_games().get, copy.record.game, copy.id).state
    except NotFoundError:
        return {}
    return {"is_offered": "rematch" in state["offers"], "id": state["rematch"]}


def games_in_play(name: str | None, limit: int) -> list[dict[str, Any]]:
    """The visitor's unfinished games with friends, and then their invitations."""
    own, store = shelf().owner, friend_games()

    def cards() -> list[dict[str, Any]]:
        games = [(it, FriendGame.from_stored(it)) for it in store.unfiled(own, name, limit)]
        return [
            {
                "id": found.id,
                "game": found.game,
                "updated": found.updated,
                "plies": len(game.standing.board.moves),
                "frame": frame(game.standing.board),
                "players": game.names_for(game.seats[found.owners.index(own)]),
                "has_guest": game.has_guest,
            }
            for found, game in games
            if not game.standing.outcome
        ]

    return off_loop(cards)


def _is_private_address() -> bool:
    """Whether the page was opened by a name that means "this machine" on every machine."""
    host = urlsplit(request.host_url).hostname or ""
    is_local = is_loopback(host) or bool((address := ip_address(host)) and address.is_unspecified)
    return is_local and not services().config.public_url
