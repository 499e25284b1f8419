"""What each file of `serve --code` defines. Only a child process ever runs one."""

import contextlib
import copy
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from search.usercode.errors import CodeError, EndedError
from search.usercode.loading import Contents, FeatureLabel, contents, offered
from webapp.runtime.request_context import Places
from webapp.runtime.threads import off_loop, on_thread_of
from webapp.usercode.file_names import TWO_OF_A_NAME, name_files, path_of

T = TypeVar("T")

HOMEWORK = {"minimax", "alphabeta"}
THREADS, CALLS_FOR_A_FILE, FILES_READ_AT_ONCE = 200, 2, 8
"""Threads wait for child processes. A file that hangs holds only its own share of them."""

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
    return saves_beside(*offered())


def may_be_mended(error: Exception, before: Saves, now: Saves, *own: Path) -> bool:
    """Code that hung is dear to try again, so for that a classmate's save is not enough."""
    if isinstance(error, EndedError):
        return any(now.get(it) != before.get(it) for it in (*own, Path(error.file)))
    return now != before


@dataclass(frozen=True)
class LoadedFile:
    """What a file defined when it was last read, or else why it could not be read."""

    path: Path
    contents: Contents | None
    error: CodeError | None
    saves: Saves

    @classmethod
    def read(cls, path: Path) -> "LoadedFile":
        saves = saves_beside(path)
        try:
            return cls(path, contents(path, keep_child=True), None, saves)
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

    @property
    def is_player(self) -> bool:
        """Whether it chooses its moves itself, when it is given no other setting."""
        return "choose" in self.names or (
            bool(self.names & HOMEWORK) and "evaluate" not in self.names
        )

    def read_well(self) -> Contents:
        if self.error:
            raise copy.copy(self.error)
        assert self.contents
        return self.contents

    def is_current(self) -> bool:
        if self.error:
            return not may_be_mended(self.error, self.saves, saves_beside(self.path), self.path)
        return bool(self.contents and self.contents.is_current())


class LoadedCode:
    """Use it on the loop only. Each question looks afresh, so files may come, change and go."""

    def __init__(self, paths: Sequence[Path]) -> None:
        name_files(paths)
        self._threads, self._calls = ThreadPool(THREADS), Places(CALLS_FOR_A_FILE)
        self._reads = BoundedSemaphore(FILES_READ_AT_ONCE)
        self._known: dict[Path, LoadedFile] = {}
        self._reading: dict[Path, BoundedSemaphore] = {}
        self._looks: dict[Path, tuple[float, gevent.Greenlet[..., LoadedFile]]] = {}

    def files(self, patience: float | None = None) -> list[LoadedFile]:
        """A file for each stem, broken ones too.

        One that takes longer than `patience` to read is given as it was before, if at all.
        """
        everything = off_loop(offered)
        stems = Counter(it.stem for it in everything)
        paths = [it for it in everything if stems[it.stem] == 1]
        twins = {it.stem: it for it in reversed(everything) if stems[it.stem] > 1}.values()
        for path in paths:
            if path not in self._looks or self._looks[path][1].dead:
                self._looks[path] = time.monotonic(), gevent.spawn(self._read, path)
        for began, look in [self._looks[it] for it in paths]:
            look.join(patience and max(0, began + patience - time.monotonic()))
        unusable = [LoadedFile(it, None, CodeError.at(it, TWO_OF_A_NAME), {}) for it in twins]
        return [self._known[it] for it in paths if it in self._known] + unusable

    def find(self, stem: str) -> LoadedFile:
        return self._read(off_loop(path_of, stem))

    def call(self, file: Path | None, function: Callable[..., T], *arguments: Any) -> T:
        """Call something that waits for a file's code in a child process."""
        with self._calls.of(str(file)):
            return on_thread_of(self._threads, lambda: function(*arguments))

    def _read(self, path: Path) -> LoadedFile:
        with self._reading.setdefault(path, BoundedSemaphore()):
            if not (path in self._known and off_loop(self._known[path].is_current)):
                with self._reads:
                    self._known[path] = on_thread_of(self._threads, lambda: LoadedFile.read(path))
            return self._known[path]
