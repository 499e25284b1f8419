"""Finds the one room of a game, so that all its tabs see the same thing."""

import re
from weakref import WeakValueDictionary

from webapp.config import Config
from webapp.errors import NotFoundError
from webapp.play.absences import Absences
from webapp.play.level_answers import LevelAnswers
from webapp.play.room import Room
from webapp.play.setup import read_query
from webapp.play.state import GameState
from webapp.runtime.request_context import Semaphores
from webapp.runtime.scheduler import BUSY_PLAYERS
from webapp.runtime.threads import off_loop
from webapp.services import Services
from webapp.storage.database import SECRET_ID_PATTERN
from webapp.storage.deadlines import Deadline
from webapp.storage.games import DELETED, ENDED, FRIENDS, StoredGame
from webapp.storage.shelf import Shelf


def is_friend_game(config: Config, game_id: str) -> bool:
    """A server for one has none, or its user would take the seat of an invitation left open."""
    return config.is_shared and bool(re.fullmatch(SECRET_ID_PATTERN, game_id))


def find_stored(shelf: Shelf, game: str, game_id: str, query: str = "") -> StoredGame | None:
    """The stored game. One with no move is not stored, and is None if `query` describes it."""
    stored = shelf.games.get(game_id)
    if stored and stored.play and stored.record.game == game:
        return stored
    if shelf.owner == FRIENDS:
        raise NotFoundError(ENDED)
    is_free = shelf.games.is_free(game_id)
    if not (stored or is_free):
        raise NotFoundError(DELETED)
    if not (query and is_free):
        raise NotFoundError(
            "You have no such game. One with no move is not kept, and the address of someone "
            "else's does not share it: for that there is Play a friend."
        )
    return None


def load_state(shelf: Shelf, game: str, game_id: str, query: str) -> GameState:
    if stored := find_stored(shelf, game, game_id, query):
        return GameState.from_stored(stored)
    return GameState(*read_query(game, query, shelf.weight_sets.weights))


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        # A room lives for as long as a tab or an unfinished save refers to it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._loading, self._absences = Semaphores(1), Absences()
        self._levels = LevelAnswers(services)
        services.timekeeper.on_due = self._check_flag

    def enter(self, visitor: str, game: str, game_id: str, query: str) -> Room:
        owner = FRIENDS if is_friend_game(self._services.config, game_id) else visitor
        room = self._room(owner, game, game_id, query)
        room.admit(visitor)
        if len(self._rooms) >= BUSY_PLAYERS:  # Their moves will soon make the server busy.
            self._levels.get_ready()
        return room

    def _check_flag(self, due: Deadline) -> None:
        """Whether or not any tab has the game open."""
        self._room(due.owner, due.game, due.game_id).check_flag()

    def _room(self, owner: str, game: str, game_id: str, query: str = "") -> Room:
        services, shelf = self._services, self._services.shelf(owner)

        def load() -> Room:
            state = load_state(shelf, game, game_id, query)
            return Room(services, self._absences, self._levels, shelf, game_id, state)

        # A class that opens one link at once makes the room once.
        with self._loading.of(key := f"{shelf.owner} {game} {game_id}"):
            if not (room := self._rooms.get(key)):
                room = self._rooms[key] = off_loop(load)
            elif shelf.owner == FRIENDS:
                off_loop(find_stored, shelf, game, game_id)  # An open room's link may have ended.
        return room
