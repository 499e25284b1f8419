"""The games on offer. A new game's folder needs one line here."""

from importlib import import_module

from search.core.catalog import GAMES

FOLDERS = [
    "connect_four",
    "checkers",
    "tic_tac_toe",
]

for _game in (import_module(f"search.games.{folder}").GAME for folder in FOLDERS):
    GAMES[_game.name] = _game
