"""Games that users write, each as a class in a file of plain Python.

A game is named by its file's path. A server takes no path: it offers its files by their stems.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from search.core.errors import InputError
from search.core.game import GAMES, OFFERED, Game
from search.usercode.games.game import OwnGame, Survey, local_game, remote_game
from search.usercode.games.remote import remote_rules
from search.usercode.isolation import waiters
from search.usercode.loading import code_path, load_code

_files: dict[str, Path] = {}
"""In a server's child, the files behind the stems that it has been sent."""
_takes_paths = True


class Stem(str):
    """The name of an offered game. When it is pickled, it takes its file's path along."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _stem, (_files[self],)


def _stem(path: Path) -> Stem:
    _files[path.stem] = path
    return Stem(path.stem)


@contextmanager
def refusing_paths() -> Iterator[None]:
    """In the block, no name that this process is given can make it load a file, on any thread."""
    global _takes_paths
    before, _takes_paths = _takes_paths, False
    try:
        yield
    finally:
        _takes_paths = before


def offer_games(paths: Iterable[Path]) -> dict[Path, str]:
    """Offer these games and no others, and say what is wrong with each that cannot be offered.

    One that was offered and has since broken stays, so that its pages can say what is wrong.
    """
    offered, faults = {}, {}
    for path in paths:
        if path.stem.lower() in GAMES:
            faults[path] = f"{path.name} has the name of a built-in game. Rename the file."
            continue
        try:
            offered[path.stem] = _remote(_stem(path), path)
        except InputError as error:
            faults[path] = str(error)
            if path.stem in OFFERED:
                offered[path.stem] = OFFERED[path.stem]
    OFFERED.update({it.name: it for it in offered.values()})
    for stem in OFFERED.keys() - offered.keys():
        del OFFERED[stem]
    return faults


def look_of(game: Game[Any]) -> dict[str, Any] | None:
    """What a page needs in order to draw a user's game."""
    return game.survey.look._asdict() if isinstance(game, OwnGame) else None


def find_own(name: str | os.PathLike[str]) -> Game[Any] | None:
    text = str(name).strip()
    if game := OFFERED.get(text):
        return game
    if not _takes_paths:
        return None
    if text in _files:
        text, path = Stem(text), _files[text]
    elif text.lower().endswith(".py") or isinstance(name, os.PathLike):
        path = code_path(text)
        text = str(path)
    else:
        return None
    return _remote(text, path) if waiters else _local(text, load_code(path))


_local = lru_cache(maxsize=64)(local_game)
_surveyed = lru_cache(maxsize=64)(remote_game)


def _remote(name: str, path: Path) -> Game[Any]:
    return _surveyed(name, path, remote_rules(path).remembered(_survey, name, path))


def _survey(name: str, path: Path) -> Survey:
    return _local(name, load_code(path)).survey
