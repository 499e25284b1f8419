"""What each file of `serve --code` defines, and when it was saved. Only a child runs one."""

import contextlib
import copy
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from search.core.catalog import catalog
from search.process.errors import CodeError, EndedError
from search.usercode.folders import CODE_SUFFIXES
from search.usercode.loading import Contents, contents
from search.usercode.players.roles import plays_by_itself
from webapp.engines import TWO_OF_A_NAME, path_of
from webapp.runtime.request_context import Semaphores
from webapp.runtime.threads import T, off_loop, on_thread_of, spawn
from webapp.user_files import UserFile

THREADS, CALLS_FOR_A_FILE, FILES_READ_AT_ONCE = 200, 2, 8
"""Threads wait for child processes. A file that hangs holds only its own share of them."""

Saves = dict[Path, tuple[int, int]]
"""When each file was last saved, and its size."""


def saves_beside(*paths: Path) -> Saves:
    """Of some files, and of all that they could import from their folders."""
    folders = {it.parent for it in paths}
    neighbors = (file for it in folders for end in CODE_SUFFIXES for file in it.glob(f"*{end}"))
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


@dataclass(frozen=True)
class LoadedFile(UserFile):
    contents: Contents | None = None
    saves: Saves = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        saves = saves_beside(path)
        try:
            it = contents(path, keep_child=True)
        except CodeError as error:
            return cls(path, error, saves=saves)
        return cls(path, None, it.names, it.features, plays_by_itself(it), it.version, it)

    def read_well(self) -> Contents:
        if self.error:
            raise copy.copy(self.error)
        assert self.contents
        return self.contents

    def is_current(self) -> bool:
        if self.error:
            return not may_be_mended(self.error, self.saves, saves_beside(self.path), self.path)
        return bool(self.contents and self.contents.is_current())


class Reader:
    """Use it on the loop only. Each question looks afresh, so files may come, change and go."""

    def __init__(self) -> None:
        self._threads, self._calls = ThreadPool(THREADS), Semaphores(CALLS_FOR_A_FILE)
        self._reads, self._reading = BoundedSemaphore(FILES_READ_AT_ONCE), Semaphores(1)
        self._known: dict[Path, LoadedFile] = {}
        self._looks: dict[Path, tuple[float, gevent.Greenlet[..., LoadedFile]]] = {}

    def files(self, patience: float | None = None) -> list[LoadedFile]:
        """A file for each stem, broken ones too.

        One that takes longer than `patience` to read is given as it was before, if at all.
        """
        everything = off_loop(catalog().files)
        stems = Counter(it.stem for it in everything)
        paths = [it for it in everything if stems[it.stem] == 1]
        twins = {it.stem: it for it in reversed(everything) if stems[it.stem] > 1}.values()
        for path in paths:
            if path not in self._looks or self._looks[path][1].dead:
                self._looks[path] = time.monotonic(), spawn(self._read, path)
        for began, look in [self._looks[it] for it in paths]:
            look.join(patience and max(0, began + patience - time.monotonic()))
        unusable = [LoadedFile(it, CodeError.at(it, TWO_OF_A_NAME)) for it in twins]
        return [self._known[it] for it in paths if it in self._known] + unusable

    def find(self, stem: str) -> LoadedFile:
        return self._read(off_loop(path_of, stem))

    def call(self, file: Path | None, work: Callable[[], T]) -> T:
        """Call something that waits for a file's code in a child process."""
        with self._calls.of(str(file)):
            return on_thread_of(self._threads, work)

    def _read(self, path: Path) -> LoadedFile:
        with self._reading.of(str(path)):
            if not (path in self._known and off_loop(self._known[path].is_current)):
                with self._reads:
                    self._known[path] = on_thread_of(self._threads, lambda: LoadedFile.read(path))
            return self._known[path]
