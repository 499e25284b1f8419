"""Games that users write, each as a class in a file of plain Python.

A game is named by its file's path. A server takes no path: it offers its files by their stems.
"""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from search.core.catalog import GAMES, Catalog, catalog
from search.core.errors import InputError
from search.core.game import Game
from search.files.paths import absolute
from search.usercode.games.game import Survey, local_game, surveyed_game
from search.usercode.games.remote import remote_rules
from search.usercode.loading import load_code


class Stem(str):
    """The name of an offered game. It takes its file's path along to any child process."""

    path: Path

    @classmethod
    def of(cls, path: Path) -> Self:
        stem = cls(path.stem)
        stem.path = path
        return stem


def offer_games(offer: Catalog, paths: Iterable[Path]) -> dict[Path, str]:
    """Offer these games and no others, and say what is wrong with each that cannot be offered.

    One that was offered and has since broken stays, so that its pages can say what is wrong.
    """
    games, faults = {}, {}
    for path in paths:
        if path.stem.lower() in GAMES:
            faults[path] = f"{path.name} has the name of a built-in game. Rename the file."
            continue
        try:
            games[path.stem] = _remote(Stem.of(path), path)
        except InputError as error:
            faults[path] = str(error)
            if path.stem in offer.games:
                games[path.stem] = offer.games[path.stem]
    offer.games = {it.name: it for it in games.values()}
    return faults


def find_user_game(name: str | os.PathLike[str]) -> Game[Any] | None:
    text = str(name).strip()
    if isinstance(name, Stem):
        text, path = name, name.path
    elif text.lower().endswith(".py") or isinstance(name, os.PathLike):
        path = absolute(text)
        text = str(path)
    else:
        return None
    return _remote(text, path) if catalog().wait else _local(text, load_code(path))


_local = lru_cache(maxsize=64, typed=True)(local_game)
_surveyed = lru_cache(maxsize=64, typed=True)(surveyed_game)


def _remote(name: str, path: Path) -> Game[Any]:
    return _surveyed(name, path, remote_rules(path).remembered(_survey, name, path))


def _survey(name: str, path: Path) -> Survey:
    return _local(name, load_code(path)).survey
