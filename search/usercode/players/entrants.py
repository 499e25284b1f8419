"""A match's players, where a description names a file, a folder or a path with wildcards."""

import contextlib
import glob
import os
import re
from pathlib import Path

from search.algorithms.registry import ALGORITHMS
from search.arena.players import (
    QUICK_DEPTH,
    QUICK_SECONDS,
    Entrants,
    MakeEngine,
    Player,
    read_description,
)
from search.core.catalog import find_game
from search.core.errors import SettingError, quoted
from search.engine.settings import LIMITS
from search.files.paths import absolute
from search.process.errors import CodeError, legible
from search.usercode.folders import PACKINGS, class_files, existing, is_python, left_out
from search.usercode.loading import contents


def read_entrants(text: str, game: str, make_engine: MakeEngine, is_one: bool) -> Entrants | None:
    fields = _fields(text)
    if not (path := fields.get("code")):
        return None
    if os.path.isdir(absolute(path)):  # noqa: PTH112
        if is_one:
            raise SettingError(f"{quoted(path)} is a folder, which only a tournament takes.")
        files, others = class_files(path, find_game(game).file), left_out(path)
    # No shell expands the wildcards in `code=class/*.py,depth=3`.
    elif re.search(r"[*?\[]", path) and not os.path.exists(absolute(path)):  # noqa: PTH110
        if is_one:
            raise SettingError(f"{quoted(path)} has wildcards, which only a tournament takes.")
        files, others = _matching(path, find_game(game).file)
    else:
        file = existing(path)
        return Entrants([_player(file, fields, game, make_engine)]) if path == text else None
    if "name" in fields:
        raise SettingError("The players of a folder are named after their files.")
    return Entrants([_player(it, fields, game, make_engine) for it in files], others, True)


def _fields(text: str) -> dict[str, str]:
    """A path alone stands for `code=PATH`."""
    is_code = os.path.splitext(text)[1].lower() in (".py", *PACKINGS)  # noqa: PTH122
    is_path = os.path.isdir(text) or (is_code and ("=" not in text or os.path.isfile(text)))  # noqa: PTH112, PTH113
    is_path |= "*" in text and "=" not in text
    return {"code": text} if is_path and text not in ALGORITHMS else read_description(text)


def _matching(pattern: str, game_file: Path | None) -> tuple[list[Path], list[str]]:
    found = sorted(map(absolute, glob.glob(os.path.expanduser(pattern))))  # noqa: PTH111, PTH207
    if not (files := [it for it in found if is_python(it) and it != game_file]):
        raise SettingError(f"No Python file matches {quoted(pattern)}.")
    others = [it for it in found if not is_python(it)]
    return files, [legible(f"Left out {it}: it is no .py file.") for it in others]


def _player(file: Path, fields: dict[str, str], game: str, make_engine: MakeEngine) -> Player:
    if fields.keys().isdisjoint({*LIMITS, "level"}):
        limit = {"depth": str(QUICK_DEPTH)}
        with contextlib.suppress(CodeError):  # It will forfeit, with this reason.
            if fields.keys() == {"code"} and "choose" in contents(file).names:
                limit = {"time": str(QUICK_SECONDS)}
        fields = fields | limit
    return Player.of(file.stem, make_engine(fields | {"code": str(file)}), game)
