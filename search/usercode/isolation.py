"""Keeps users' code in child processes, where it can neither hang nor end this one."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from search.core.catalog import catalog
from search.process.child import Child
from search.process.pool import POOL
from search.usercode.limits import CHILD

T = TypeVar("T")


def new_child(template: Child | None = None) -> Child:
    return POOL.new(CHILD, template)


def borrowed_child(*files: object) -> AbstractContextManager[Child]:
    """A child that has run nothing but `files`. They must be all that the borrower will run."""
    return POOL.borrowed(frozenset(filter(None, files)), CHILD)


def waited_for(file: Path | None, work: Callable[[], T]) -> T:
    """Do `work`, which blocks until a file's code has answered, without stalling a server."""
    wait = catalog().wait
    return wait(file, work) if wait else work()


def in_a_child(
    file: Path, game_file: Path | None, function: Callable[..., T], *arguments: Any
) -> T:
    """Call something that runs `file`, and the rules in `game_file`."""

    def work() -> T:
        with borrowed_child(file, game_file) as child:
            return child.call(function, *arguments, blame=file)

    return waited_for(file, work)
