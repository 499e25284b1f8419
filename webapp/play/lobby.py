"""Finds the one room of a game, so that all its tabs see the same thing."""

import re
from weakref import WeakValueDictionary

from webapp.config import Config
from webapp.errors import NotFoundError
from webapp.play.absences import Absences
from webapp.play.friend_room import FriendRoom
from webapp.play.open_game import OpenGame
from webapp.play.room import Room
from webapp.play.setup import read_query
from webapp.play.standing import Standing
from webapp.runtime.request_context import Semaphores
from webapp.runtime.threads import off_loop
from webapp.services import Services
from webapp.storage.friend_games import FRIEND_ID_PATTERN, FriendGameStore
from webapp.storage.games import DELETED
from webapp.storage.shelf import Shelf


def is_friend_game(config: Config, game_id: str) -> bool:
    """A server for one has none, or its user would take the seat of an invitation left open."""
    return config.is_shared and bool(re.fullmatch(FRIEND_ID_PATTERN, game_id))


def load_standing(shelf: Shelf, game: str, game_id: str, query: str) -> Standing:
    """The stored game or, since one with no move is not stored, the one that `query` describes."""
    stored = shelf.games.get(game_id)
    if stored and stored.play and stored.record.game == game:
        return Standing.from_stored(stored)
    is_free = shelf.games.is_free(game_id)
    if not (stored or is_free):
        raise NotFoundError(DELETED)
    if not (query and is_free):
        raise NotFoundError(
            "You have no such game. One with no move is not kept, and the address of someone "
            "else's does not share it: for that there is Play a friend."
        )
    return Standing(*read_query(game, query, shelf.weight_sets.weights))


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        # A room lives for as long as a tab or an unfinished save refers to it.
        self._rooms: WeakValueDictionary[tuple[str, str, str], Room] = WeakValueDictionary()
        self._friend_rooms: WeakValueDictionary[tuple[str, str], FriendRoom] = WeakValueDictionary()
        self._loading, self._absences = Semaphores(1), Absences()

    def enter(self, shelf: Shelf, game: str, game_id: str, query: str) -> OpenGame:
        if not is_friend_game(self._services.config, game_id):
            return self._own_room(shelf, game, game_id, query)
        room = self._friend_room(game, game_id)
        room.admit(shelf.owner)
        return room

    def _own_room(self, shelf: Shelf, game: str, game_id: str, query: str) -> Room:
        key = shelf.owner, game, game_id
        if room := self._rooms.get(key):
            return room

        def load() -> Room:
            return Room(self._services, shelf, game_id, load_standing(shelf, game, game_id, query))

        return self._rooms.setdefault(key, off_loop(load))

    def _friend_room(self, game: str, game_id: str) -> FriendRoom:
        services = self._services
        store = FriendGameStore(services.database, services.config.limits)
        # A class that opens one link at once makes the room once.
        with self._loading.of(game_id):
            room = self._friend_rooms.get((game, game_id))
            # Even an open room's link may have ended.
            found = off_loop(store.get, game, game_id)
            room = room or off_loop(FriendRoom, services, self._absences, found)
            self._friend_rooms[game, game_id] = room
        return room
