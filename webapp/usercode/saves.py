"""Notices when users' files have been saved."""

import contextlib
from pathlib import Path

from search.core.catalog import catalog
from search.process.errors import EndedError

Saves = dict[Path, tuple[int, int]]
"""When each file was last saved, and its size."""


def saves_beside(*paths: Path) -> Saves:
    """Of some files, and of all that they could import from their folders."""
    neighbors = (it for folder in {it.parent for it in paths} for it in folder.glob("*.py"))
    found = {}
    for file in {*paths, *neighbors}:
        with contextlib.suppress(OSError):
            found[file] = (status := file.stat()).st_mtime_ns, status.st_size
    return found


def saves_of_all() -> Saves:
    return saves_beside(*catalog().files())


def may_be_mended(error: Exception, before: Saves, now: Saves, *files: Path) -> bool:
    """Code that hung is dear to try again, so for that a classmate's save is not enough."""
    if isinstance(error, EndedError):
        return any(now.get(it) != before.get(it) for it in (*files, Path(error.file)))
    return now != before
