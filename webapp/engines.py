"""Turns settings from a browser or a command line into an engine, finding saved weights by name."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from search import Engine, SettingError, WeightError, Weights, load_weights
from search.core.catalog import catalog
from search.core.errors import quoted, suggestion
from search.evaluation.files import Code, from_document, from_text, to_document
from search.evaluation.weights import presets
from search.process.errors import CodeError
from search.process.workers import all_cores

BROWSER_LIMITS = {"table_size": 64, "threads": max(all_cores(), 2)}

LATER_PRESETS = {"patterns"}
"""A set may have been saved under such a name before there was a preset, and keeps it."""

TWO_OF_A_NAME = "two loaded files have this name. One must be renamed."

SavedSets = Callable[[str], list[Weights]]
"""Gives a game's saved weight sets. It is called only when no preset has the name."""


def path_of(stem: object) -> Path:
    """The loaded file that a browser means. It knows each by its stem, and never by its path."""
    paths = catalog().files()
    found = [it for it in paths if it.stem == stem]
    if len(found) > 1:
        raise CodeError.at(found[0], TWO_OF_A_NAME)
    if found:
        return found[0]
    hint = suggestion(stem, (it.stem for it in paths))
    how = hint if paths else "Only plyglass serve --code can load one."
    raise SettingError(f"code: no file called {quoted(stem)} is loaded. {how}")


def _path_of_stored(stem: str) -> Path:
    """A game outlives its player's file. It then has a path where no file can ever be."""
    return catalog().file(stem) or Path(os.devnull, Path(f"{stem}.py").name)


def find_weights(
    source: object, game: str, saved: SavedSets, is_trusted: bool = False, code: Code = None
) -> Weights:
    """Weights from a mapping, its JSON, a preset's or saved set's name or, if allowed, a file."""
    if isinstance(source, Mapping):
        return load_weights(source, game, code)
    if not isinstance(source, str):
        raise WeightError(f"weights must be a name or a mapping, not {quoted(source)}.")
    name = " ".join(source.split()).casefold()
    known = presets(game)
    if name not in known or name in LATER_PRESETS:
        known |= {weights.name.casefold(): weights for weights in saved(game)}
    if name in known:
        return known[name]
    if name.startswith("{"):
        return from_text(source, game, code=code)
    if is_trusted and os.path.exists(os.path.expanduser(source)):  # noqa: PTH110, PTH111
        return load_weights(source, game, code)
    hint = suggestion(name, (weights.name for weights in known.values()))
    kinds = "preset, saved set or file" if is_trusted else "preset or saved set"
    raise WeightError(f"weights: there is no {kinds} called {quoted(source)}. {hint}")


def make_engine(
    settings: Mapping[str, Any], game: str, saved: SavedSets, is_trusted: bool = False
) -> Engine:
    """An engine whose weights, if it was given any, are already found and checked."""
    if not is_trusted and settings.get("code") is not None:
        settings = {**settings, "code": path_of(settings["code"])}
    engine = Engine(**settings)
    for name, most in () if is_trusted else BROWSER_LIMITS.items():
        if (getattr(engine.settings, name) or 0) > most:
            raise SettingError(f"{name} may be at most {most} in the browser.")
    if not is_trusted and engine.settings.network != "default":
        raise SettingError("network must be default in the browser, which cannot name a file.")
    if settings.get("weights") is None:
        return engine
    weights = find_weights(settings["weights"], game, saved, is_trusted, engine.settings.code)
    return Engine(**{**settings, "weights": weights})


def settings_to_json(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A file of code is stored by its stem, so that a later server runs only what it has loaded."""
    writers: dict[str, Callable[[Any], Any]] = {
        "weights": lambda it: to_document(it) if isinstance(it, Weights) else it,
        "code": lambda it: Path(it).stem,
    }
    return {name: writers[name](it) if name in writers else it for name, it in settings.items()}


def settings_from_json(stored: Mapping[str, Any], game: str) -> dict[str, Any]:
    readers: dict[str, Callable[[Any], Any]] = {
        "weights": lambda it: from_document(it, game),
        "code": _path_of_stored,
    }
    return {name: readers[name](it) if name in readers else it for name, it in stored.items()}
