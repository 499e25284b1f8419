"""Finds the one `Room` of a game, so that all its tabs see the same thing."""

from weakref import WeakValueDictionary

from webapp.errors import NotFoundError
from webapp.play.room import Room
from webapp.play.setup import read_query
from webapp.play.standing import Standing
from webapp.services import Services
from webapp.storage.shelf import Shelf
from webapp.threads import off_loop


def load_standing(shelf: Shelf, game: str, game_id: str, query: str) -> Standing:
    """The stored game or, since one with no move is not stored, the one that `query` describes."""
    stored = shelf.games.get(game_id)
    if stored and stored.play and stored.record.game == game:
        return Standing.from_stored(stored)
    if not (query and shelf.games.is_free(game_id)):
        raise NotFoundError("You have no such game. One with no move is not kept.")
    return Standing(*read_query(game, query, shelf.weight_sets.weights))


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        # A room lives for as long as a tab or an unfinished save refers to it.
        self._rooms: WeakValueDictionary[tuple[str, str, str], Room] = WeakValueDictionary()

    def room(self, shelf: Shelf, game: str, game_id: str, query: str) -> Room:
        key = shelf.owner, game, game_id
        if room := self._rooms.get(key):
            return room

        def load() -> Room:
            return Room(self._services, shelf, game_id, load_standing(shelf, game, game_id, query))

        return self._rooms.setdefault(key, off_loop(load))
