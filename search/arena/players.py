"""The players of a match, as descriptions such as `algorithm=mcts,rollouts=5000` give them."""

import contextlib
import glob
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from search.algorithms.registry import ALGORITHMS
from search.core.errors import SettingError, quoted
from search.core.game import find_game
from search.engine.engine import Engine
from search.engine.settings import LIMITS, Settings
from search.usercode.errors import CodeError, legible
from search.usercode.folders import class_files, left_out
from search.usercode.loading import PACKINGS, code_files, code_path, contents, is_python

QUICK_DEPTH, QUICK_SECONDS = 2, 0.05
"""For a file or a function that is given with no limit. A class plays hundreds of games."""

MakeEngine = Callable[[dict[str, str]], Engine]


@dataclass(frozen=True)
class Player:
    """An engine's settings or, with a `command`, an outside program and its `time` for a move."""

    name: str
    settings: Mapping[str, Any]
    command: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, engine: Engine, game: str) -> "Player":
        """Weights are read now, so that workers on other machines need no files."""
        is_own = not find_game(
            game
        ).is_builtin  # Its levels depend on its file, as that is at each move.
        settings = ({} if is_own else engine.settings_for(game).given()) | engine.settings.given()
        if not engine.compiled:
            settings["compiled"] = False
        has_weights = "weights" in settings or not (engine.settings.has_code or is_own)
        if has_weights and "weights" in engine.settings.traits.settings:
            settings["weights"] = engine.weights(game)
        if "network" in settings:
            settings["network"] = engine.network(game)
        return cls(legible(name), settings)

    def engine(self, seed: int | None = None) -> Engine:
        return Engine(**{**self.settings, "seed": seed})


def read_description(text: str) -> dict[str, str]:
    """The settings in a description. An algorithm's name alone stands for `algorithm=NAME`."""
    fields: dict[str, str] = {}
    # A comma ends a value only before the next name, so commands and JSON may have their own.
    for item in re.split(r"\s*,\s*(?=\w+\s*=)", text.strip().rstrip(",")):
        name, has_value, value = (part.strip() for part in item.partition("="))
        if not has_value and name.lower() not in ALGORITHMS:
            raise SettingError(
                f"A player is like algorithm=mcts,rollouts=5000, not {quoted(item)}."
            )
        name, value = (name.lower(), value) if has_value else ("algorithm", name)
        if name in fields:
            raise SettingError(f"{quoted(name)} is given twice in {quoted(text)}.")
        fields[name] = value
    return fields


def _plain_engine(settings: dict[str, str]) -> Engine:
    return Engine(**settings)


def _fields(text: str) -> dict[str, str]:
    """A path alone stands for `code=PATH`."""
    is_code = os.path.splitext(text)[1].lower() in (".py", *PACKINGS)  # noqa: PTH122
    is_path = os.path.isdir(text) or (is_code and ("=" not in text or os.path.isfile(text)))  # noqa: PTH112, PTH113
    is_path |= "*" in text and "=" not in text
    return {"code": text} if is_path and text not in ALGORITHMS else read_description(text)


def folder_in(text: str) -> str | None:
    """The folder that a description names in place of a file."""
    path = _fields(text).get("code")
    return path if path and os.path.isdir(code_path(path)) else None  # noqa: PTH112


def pattern_in(text: str) -> str | None:
    """A path with wildcards. No shell expands them in `code=class/*.py,depth=3`."""
    path = _fields(text).get("code", "")
    return path if re.search(r"[*?\[]", path) and not os.path.exists(code_path(path)) else None  # noqa: PTH110


def read_players(text: str, game: str, make_engine: MakeEngine = _plain_engine) -> list[Player]:
    """One player or, if `text` names a folder or has wildcards, one for each file."""
    if folder := folder_in(text):
        files = class_files(folder, find_game(game).file)
    elif pattern := pattern_in(text):
        files = [it for it in matching(pattern) if is_python(it) and it != find_game(game).file]
        if not files:
            raise SettingError(f"No Python file matches {quoted(pattern)}.")
    else:
        return [read_player(text, game, make_engine)]
    if "name" in (fields := _fields(text)):
        raise SettingError("The players of a folder are named after their files.")
    return [_file_player(it, fields, game, make_engine) for it in files]


def matching(pattern: str) -> list[Path]:
    return sorted(map(code_path, glob.glob(os.path.expanduser(pattern))))  # noqa: PTH111, PTH207


def left_out_of(text: str) -> list[str]:
    """A sentence on each thing in its folder, or among its matches, that is no player."""
    if folder := folder_in(text):
        return left_out(folder)
    others = [it for it in matching(pattern_in(text) or "") if not is_python(it)]
    return [legible(f"Left out {it}: it is no .py file.") for it in others]


def _file_player(file: Path, fields: dict[str, str], game: str, make_engine: MakeEngine) -> Player:
    if fields.keys().isdisjoint({*LIMITS, "level"}):
        limit = {"depth": str(QUICK_DEPTH)}
        with contextlib.suppress(CodeError):  # It will forfeit, with this reason.
            if fields.keys() == {"code"} and "choose" in contents(file).names:
                limit = {"time": str(QUICK_SECONDS)}
        fields = fields | limit
    return Player.of(file.stem, make_engine(fields | {"code": str(file)}), game)


def read_player(text: str, game: str, make_engine: MakeEngine = _plain_engine) -> Player:
    """Never give this a stranger's text: `command=` runs a program, and `code=` a file."""
    fields = _fields(text)
    if folder := folder_in(text):
        raise SettingError(f"{quoted(folder)} is a folder, which only a tournament takes.")
    if pattern := pattern_in(text):
        raise SettingError(f"{quoted(pattern)} has wildcards, which only a tournament takes.")
    if fields.get("code"):
        (file,) = code_files([fields["code"]])
        if fields["code"] == text:
            return _file_player(file, fields, game, make_engine)
    name = fields.pop("name", "") or text.strip()
    if "command" not in fields:
        return Player.of(name, make_engine(fields), game)

    try:
        words = shlex.split(fields.pop("command"), posix=sys.platform != "win32")
    except ValueError as error:
        raise SettingError(f"The command in {quoted(text)} cannot be read: {error}.") from None
    command = tuple(word.strip('"') if sys.platform == "win32" else word for word in words)
    if command and Path(command[0]).is_file() and not shutil.which(command[0]):
        raise SettingError(
            f"command: {quoted(command[0])} is not executable; try command=python FILE."
        )
    if not (command and shutil.which(command[0])):
        raise SettingError(
            f"command: there is no program {quoted(command[0] if command else '')} to run."
        )
    for other in fields.keys() - {"time"}:
        raise SettingError(f"An outside program takes only time and name, not {quoted(other)}.")
    return Player(legible(name), {"time": Settings.of(fields).seconds}, command)
