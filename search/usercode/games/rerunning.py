"""Runs a game's file a second time, and tells when that could give another game."""

import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

from search.usercode.checks import blamed
from search.usercode.games.local import LocalPosition
from search.usercode.importing import ModuleRun
from search.usercode.loading import UserCode

_CHANCE = re.compile(rb"random|secrets|uuid")


def may_use_chance(code: UserCode) -> bool:
    return any(map(_CHANCE.search, list(code.contents.sources.values())))


def outside_state(code: UserCode) -> list[str]:
    """A glance at the globals and the class attributes, to see whether playing changes any."""
    values = [*vars(code.module).values(), *getattr(code.Position, "__dict__", {}).values()]
    return [reprlib.repr(it) for it in values if isinstance(it, int | float | list | dict | set)]


@contextmanager
def fresh_start(code: UserCode) -> Iterator[LocalPosition]:
    """The first position of a new run, which shares nothing with the run that `code` is."""
    run = ModuleRun(code.path)
    try:
        with blamed(code.path):
            again = UserCode(code.path, run.module(), run)
        yield LocalPosition.start(again)
    finally:
        run.forget()
