"""Keeps endgame tables in the cache folder. Run as a module, it builds the usual ones.

A file is the entries followed by their CRC-32. One of the wrong size or sum is never used.
"""

import contextlib
import functools
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import cast

import numpy as np
from filelock import FileLock

from search.files.writing import write_whole
from search.games.checkers.endgames.index import MAX_PIECES as MAX_PIECES
from search.games.checkers.endgames.index import STARTS
from search.games.checkers.endgames.retrograde import build
from search.games.checkers.endgames.tables import EndgameTables
from search.native import Buffer, cache_root

USUAL_PIECES = 4
FORMAT = 1
_CHUNK_BYTES = 1 << 22


def _as_tables(entries: np.ndarray, pieces: int) -> EndgameTables:
    # Numba would compile everything again for each other kind of array.
    plain = entries.view(np.ndarray)
    plain.flags.writeable = False
    return EndgameTables(cast(Buffer, plain), pieces)


NO_TABLES = _as_tables(np.zeros(1, np.uint8), 0)


def table_file(pieces: int) -> Path:
    return cache_root() / "endgames" / f"checkers-{pieces}.v{FORMAT}"


def load(pieces: int) -> EndgameTables | None:
    """The stored tables, if they are whole. They are mapped, so processes share their memory."""
    size, checksum = 2 * STARTS[pieces + 1], 0
    with contextlib.suppress(OSError), table_file(pieces).open("rb") as file:
        for done in range(0, size, _CHUNK_BYTES):
            checksum = zlib.crc32(file.read(min(_CHUNK_BYTES, size - done)), checksum)
        if file.read(5) == checksum.to_bytes(4):
            return _as_tables(np.memmap(file, np.uint8, "r", shape=size), pieces)
    return None


def ensure(pieces: int, advance: Callable[[float], None] = lambda share: None) -> Path:
    """Build and store the tables, unless they are there and whole."""
    path = table_file(pieces)
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if load(pieces) is None:
            entries = build(pieces, advance).data
            write_whole(path, entries, zlib.crc32(entries).to_bytes(4))
    return path


def best_available() -> Future[EndgameTables]:
    """The largest stored tables or, if there are none, the usual ones once they are built."""
    return _fetching(os.getpid())


@functools.cache
def _fetching(process: int) -> Future[EndgameTables]:
    """Once for each process: a fork does not copy the thread that its parent's future waits for."""
    future: Future[EndgameTables] = Future()

    def fetch() -> None:
        try:
            future.set_result(load(MAX_PIECES) or load(USUAL_PIECES) or _build_usual())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=fetch, name="endgame tables", daemon=True).start()
    return future


def _build_usual() -> EndgameTables:
    # Another process finishes the work even if this one ends first, and compiles without taking
    # the GIL from searches that have a time limit to keep.
    root, quiet = Path(__file__).parents[4], subprocess.DEVNULL
    subprocess.run(
        [sys.executable, "-m", __name__], cwd=root, stdin=quiet, stdout=quiet, stderr=quiet
    )
    return load(USUAL_PIECES) or _as_tables(build(USUAL_PIECES), USUAL_PIECES)


if __name__ == "__main__":
    ensure(USUAL_PIECES)
