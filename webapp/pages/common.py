"""Reading a request."""

from typing import Any

from flask import request

from search import InputError
from search.games.protocol import Game
from search.games.registry import find_game
from webapp.errors import M, NotFoundError, read_payload
from webapp.services import services
from webapp.storage.shelf import Shelf


def game_or_404(name: str) -> Game[Any]:
    try:
        return find_game(name)
    except InputError as error:
        raise NotFoundError(str(error)) from None


def body(model: type[M]) -> M:
    """The request's JSON. A form on another site cannot send that type."""
    try:
        return read_payload(model, request.get_json())
    except RecursionError:
        raise InputError("The request is nested too deeply.") from None


def query_text() -> str:
    return request.query_string.decode(errors="replace")


def game_json(game: Game[Any]) -> dict[str, Any]:
    """What a page's script needs to know of a game."""
    return {"name": game.name, "title": game.title, "players": game.players}


def shelf() -> Shelf:
    """The data of whoever is asking."""
    return Shelf(services().database)
