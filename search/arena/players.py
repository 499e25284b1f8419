"""The players of a match, as descriptions such as `algorithm=mcts,rollouts=5000` give them."""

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
from search.engine.engine import Engine
from search.engine.settings import Settings


@dataclass(frozen=True)
class Player:
    """An engine's settings or, with a `command`, an outside program and its `time` for a move."""

    name: str
    settings: Mapping[str, Any]
    command: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, engine: Engine, game: str) -> "Player":
        """Weights are read now, so that workers on other machines need no files."""
        settings = engine.settings_for(game).given() | engine.settings.given()
        if "weights" in engine.settings.traits.settings:
            settings["weights"] = engine.weights(game)
        if "network" in settings:
            settings["network"] = engine.network(game)
        return cls(name, settings)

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


def read_player(
    text: str, game: str, make_engine: Callable[[dict[str, str]], Engine] = lambda it: Engine(**it)
) -> Player:
    """Never give this a stranger's text: `command=` runs a program."""
    fields = read_description(text)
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
    return Player(name, {"time": Settings.of(fields).seconds}, command)
