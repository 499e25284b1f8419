"""Writes a file so that it is whole and new, or else as it was, whenever the program ends."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_whole(path: Path, *parts: bytes | memoryview) -> None:
    """Replace the contents of `path`. A device or a pipe is simply written to."""
    if path.exists() and not path.is_file():
        _write(path, parts)
    else:
        with draft_of(path) as draft:
            _write(draft, parts)


@contextmanager
def draft_of(path: Path, mode: int = 0o666, must_be_new: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` if the block ends well.

    `mode` is for a new file. One that is replaced keeps its own, and the links that lead to it.
    """
    if must_be_new:
        _refuse_existing(path)
    path = Path(os.path.realpath(path))
    draft = path.with_name(f"{path.name[:50]}.{secrets.token_hex(4)}.draft")
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # Or a power cut could keep the name and lose the contents.
        if must_be_new:
            _refuse_existing(path)
        elif path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(path: Path, parts: tuple[bytes | memoryview, ...]) -> None:
    with path.open("wb") as file:
        file.writelines(parts)


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
