"""Finds the one `Room` of a game, so that all its tabs see the same thing."""

from weakref import WeakValueDictionary

from webapp.errors import NotFoundError
from webapp.play.room import Room, Standing
from webapp.play.setup import read_query
from webapp.services import Services
from webapp.threads import off_loop


def load_standing(services: Services, game: str, game_id: str, query: str) -> Standing:
    """The stored game or, since one with no move is not stored, the one that `query` describes."""
    record = services.games.get(game_id)
    if record and record.game == game:
        return Standing.from_record(record)
    if record or not query:
        raise NotFoundError("There is no such game. One with no move is not kept.")
    return Standing(*read_query(game, query, services.weight_sets.weights))


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        # A room lives for as long as a tab or an unfinished save refers to it.
        self._rooms: WeakValueDictionary[tuple[str, str], Room] = WeakValueDictionary()

    def room(self, game: str, game_id: str, query: str) -> Room:
        if room := self._rooms.get((game, game_id)):
            return room
        standing = off_loop(load_standing, self._services, game, game_id, query)
        return self._rooms.setdefault((game, game_id), Room(self._services, game_id, standing))
