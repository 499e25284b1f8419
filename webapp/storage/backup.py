"""Copies the database, whether or not a server is using it."""

import contextlib
import sqlite3
from pathlib import Path

from search import InputError
from webapp.errors import StorageError
from webapp.storage.database import FILE_NAME


def back_up(folder: Path, copy: Path) -> None:
    """This does not migrate, so the copy still opens in the release that wrote the data."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise InputError(f"There is no database in {folder}.")
    try:
        copy.touch(0o600, exist_ok=False)  # It will hold the key that signs cookies.
    except OSError as error:
        raise InputError(f"Cannot write {copy}: {error.strerror}.") from None
    try:
        with contextlib.closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", [str(copy.absolute())])
    except sqlite3.Error as error:
        copy.unlink()
        raise StorageError(f"Cannot copy {source}: {error}.") from None
