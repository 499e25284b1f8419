"""Files that commands write."""

import os
from pathlib import Path

from search import InputError
from webapp.errors import StorageError


def check_writable(path: Path | None) -> None:
    """Refuse now, not when a long run has ended."""
    if path and not (os.access(path.parent, os.W_OK) and path.parent.is_dir()):
        raise InputError(f"Cannot write {path}: its folder is missing or read-only.")


def write_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The file is then whole and new, or else as it was."""
    is_device = path.exists() and not path.is_file()
    draft = path if is_device else path.with_name(f"{path.name}.draft")
    try:
        draft.write_bytes(text.encode(encoding))
        if not is_device:
            draft.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from None
