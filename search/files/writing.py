"""Writes a file so that it is whole and new, or else as it was, whenever the program ends."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

PAUSES = 0.01, 0.05, 0.2, 0.5
"""Seconds between tries to replace a file. A virus scanner holds one for only a moment."""


def write_whole(path: Path, *parts: bytes | memoryview) -> None:
    """Replace the contents of `path`. A device or a pipe is simply written to."""
    is_device = path.exists() and not path.is_file()
    with nullcontext(path) if is_device else draft_of(path) as target, target.open("wb") as file:
        file.writelines(parts)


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
        _put_in_place(draft, path)
    finally:
        with suppress(FileNotFoundError, PermissionError):
            draft.unlink()


def _put_in_place(draft: Path, path: Path) -> None:
    """Windows replaces no file that a program has open, though most programs let it be rewritten.

    Excel does not. The draft is then kept under a name that the error gives.
    """
    for pause in PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    try:
        shutil.copyfile(draft, path)
    except OSError as error:
        kept = draft.rename(path.with_stem(f"{path.stem[:50]}-{secrets.token_hex(2)}"))
        is_held = isinstance(error, PermissionError)
        cause = "it is read-only, or another program has it open" if is_held else error.strerror
        raise OSError(error.errno, f"{cause}. The new contents are in {kept}") from None


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
