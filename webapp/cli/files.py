"""Files that commands write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from search import InputError
from search.common.writing import write_whole
from webapp.errors import StorageError


def check_writable(path: Path | None) -> None:
    """Refuse now, not when a long run has ended."""
    if path and not (os.access(path.parent, os.W_OK) and path.parent.is_dir()):
        raise InputError(f"Cannot write {path}: its folder is missing or read-only.")


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Puts a failure to write into words."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from None


def write_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The file is then whole and new, or else as it was."""
    with writing(path):
        write_whole(path, text.encode(encoding))
