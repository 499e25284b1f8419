"""The files of `serve --code`. A browser knows each by its stem alone, and never by its path."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from search import InputError, SettingError
from search.core.errors import quoted, suggestion
from search.usercode.errors import CodeError, legible
from search.usercode.folders import left_out
from search.usercode.loading import code_files, find_offered, offer, offered

TWO_OF_A_NAME = "two loaded files have this name. One must be renamed."


def name_files(paths: Sequence[Path]) -> None:
    first: dict[str, Path] = {}
    for path in code_files(paths):
        if (other := first.setdefault(path.stem, path)) != path:
            raise InputError(
                f"--code: both {other} and {path} would be known as {quoted(path.stem)}. "
                "Rename one."
            )
    offer(paths)
    warnings = [line for it in paths if it.is_dir() for line in left_out(it, only_work=True)]
    for path in set(first.values()) - set(offered()):
        warnings.append(f"Left out {legible(str(path))}: its name is not UTF-8. Rename it.")
    for line in warnings:
        logging.getLogger(__name__).warning("%s", line)


def path_of(stem: object) -> Path:
    """The loaded file that a browser means."""
    paths = offered()
    found = [it for it in paths if it.stem == stem]
    if len(found) > 1:
        raise CodeError.at(found[0], TWO_OF_A_NAME)
    if found:
        return found[0]
    hint = suggestion(stem, (it.stem for it in paths))
    how = hint if paths else "Only plyglass serve --code can load one."
    raise SettingError(f"code: no file called {quoted(stem)} is loaded. {how}")


def path_of_stored(stem: str) -> Path:
    """A game outlives its player's file. It then has a path where no file can ever be."""
    return find_offered(stem) or Path(os.devnull, Path(f"{stem}.py").name)
