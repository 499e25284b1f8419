"""What each file of `serve --code` defines. Only a child process ever runs one."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from search import InputError
from search.own.errors import CodeError, EndedError
from search.own.loading import Contents, FeatureLabel, contents, offered
from webapp.stems import name_files, path_of
from webapp.threads import off_loop, on_thread_of

T = TypeVar("T")

READERS = 2
"""Threads that wait for a child process. A file that hangs must not hold those of the pages."""

Saves = dict[Path, tuple[int, int]]
"""When each file was last saved, and its size."""


def saves_beside(path: Path) -> Saves:
    """Of a file, and of all that it could import from its folder."""
    found = {}
    for file in (path, *path.parent.glob("*.py")):
        with contextlib.suppress(OSError):
            found[file] = (status := file.stat()).st_mtime_ns, status.st_size
    return found


def may_be_mended(path: Path, error: Exception, before: Saves) -> bool:
    """Code that hung is dear to try again, so for that a classmate's save is not enough."""
    now = saves_beside(path)
    if isinstance(error, EndedError):
        return any(now.get(it) != before.get(it) for it in (path, Path(error.file)))
    return now != before


@dataclass(frozen=True)
class LoadedFile:
    """What a file defined when it was last read, or else why it could not be read."""

    path: Path
    contents: Contents | None
    error: InputError | None
    saves: Saves

    @classmethod
    def read(cls, path: Path) -> "LoadedFile":
        saves = saves_beside(path)
        try:
            return cls(path, contents(path), None, saves)
        except CodeError as error:
            return cls(path, None, error, saves)

    @property
    def stem(self) -> str:
        return self.path.stem

    @property
    def names(self) -> frozenset[str]:
        return self.contents.names if self.contents else frozenset()

    @property
    def features(self) -> tuple[FeatureLabel, ...]:
        return self.contents.features if self.contents else ()

    def is_current(self) -> bool:
        if self.error:
            return not may_be_mended(self.path, self.error, self.saves)
        return bool(self.contents and self.contents.is_current())


class LoadedCode:
    """Use it on the loop only. Each question looks afresh, so files may come, change and go."""

    def __init__(self, paths: Sequence[Path]) -> None:
        name_files(paths)
        self._readers = ThreadPool(READERS)
        self._known: dict[Path, LoadedFile] = {}
        self._reading: dict[Path, BoundedSemaphore] = {}

    def files(self) -> list[LoadedFile]:
        """Every file whose stem is its own, broken ones too."""
        paths = off_loop(offered)
        stems = [it.stem for it in paths]
        readings = [gevent.spawn(self._read, it) for it in paths if stems.count(it.stem) == 1]
        return [it.get() for it in readings]

    def find(self, stem: str) -> LoadedFile:
        return self._read(off_loop(path_of, stem))

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call something that waits for users' code in a child process."""
        return on_thread_of(self._readers, lambda: function(*arguments))

    def _read(self, path: Path) -> LoadedFile:
        with self._reading.setdefault(path, BoundedSemaphore()):
            if not (path in self._known and off_loop(self._known[path].is_current)):
                self._known[path] = self.call(LoadedFile.read, path)
            return self._known[path]
