"""Numba's disk cache, made safe against stale, half-written and concurrently written files."""

import contextlib
import functools
import hashlib
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock
from numba.core.caching import FunctionCache

UNUSED_SECONDS_BEFORE_PRUNING = 14 * 24 * 3600

_cached_dispatchers: list[Any] = []


def cache_root() -> Path:
    """Where Plyglass keeps what it can rebuild."""
    return Path(os.environ.get("PLYGLASS_CACHE_DIR") or platformdirs.user_cache_dir("plyglass"))


def _fingerprint() -> str:
    # Numba only notices a change in a kernel's own file, not in the files that it calls into.
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(
        f"{package} {sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode()
    )
    for source in sorted(package.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def kernel_folder() -> Path | None:
    """The folder for this version of the sources, or None where nothing can be written."""
    folder = cache_root() / "kernels" / _fingerprint()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lock").touch()
        os.utime(folder)
    except OSError:
        return None
    for other in folder.parent.iterdir():
        with contextlib.suppress(OSError):
            if time.time() - other.stat().st_mtime > UNUSED_SECONDS_BEFORE_PRUNING:
                shutil.rmtree(other)
    return folder


class _SafeCache(FunctionCache):  # type: ignore[misc]
    """A cache whose failures cost a compilation and nothing else."""

    def __init__(self, function: Any, folder: Path) -> None:
        usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = usual_folder
        self._folder = folder

    def _lock(self) -> FileLock:
        """Two processes that save at once can file one's code under the other's signature.

        Each use gets a lock object of its own, since a forked process may not use its parent's.
        """
        return FileLock(self._folder / "lock")

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            with self._lock():
                return super().load_overload(signature, target_context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with contextlib.suppress(OSError), self._lock():
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with contextlib.suppress(OSError), self._lock():
            super().save_overload(signature, data)


def attach_cache(dispatcher: Any) -> None:
    """Make `dispatcher` keep its machine code in `kernel_folder()`."""
    _cached_dispatchers.append(dispatcher)
    if folder := kernel_folder():
        dispatcher._cache = _SafeCache(dispatcher.py_func, folder)


def fresh_compilations() -> int:
    """How many kernels this process has compiled because the cache did not have them."""
    return sum(sum(each.stats.cache_misses.values()) for each in _cached_dispatchers)
