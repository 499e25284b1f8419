"""The ids in the addresses of a visitor's own games."""

import hashlib

from webapp.storage.database import new_id
from webapp.storage.games import GameStore

_RANDOM_DIGITS = 8


def new_own_id(owner: str, games: GameStore) -> str:
    """It ends in a check of its owner, so an address that was passed on can be told as one."""
    while not games.is_free(game_id := _checked(new_id(), owner)):
        pass
    return game_id


def was_made_for(owner: str, game_id: str) -> bool:
    return game_id == _checked(game_id, owner)


def _checked(game_id: str, owner: str) -> str:
    random = game_id[:_RANDOM_DIGITS]
    return (random + hashlib.sha256(f"{owner} {random}".encode()).hexdigest())[: len(game_id)]
