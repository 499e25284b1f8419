"""The games on offer. A new game needs one line here."""

from typing import Any

from search.errors import InvalidTextError, quoted, suggestion
from search.games import checkers, connect_four, tic_tac_toe
from search.games.protocol import Game

_ALL: list[Game[Any]] = [
    connect_four.GAME,
    checkers.GAME,
    tic_tac_toe.GAME,
]
GAMES = {game.name: game for game in _ALL}


def find_game(name: str) -> Game[Any]:
    """The game called `name`, in any letter case."""
    game = GAMES.get(str(name).strip().lower())
    if game is None:
        raise InvalidTextError(f"There is no game called {quoted(name)}. {suggestion(name, GAMES)}")
    return game
