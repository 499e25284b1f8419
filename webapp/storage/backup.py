"""Copies the database, whether or not a server is using it."""

import contextlib
import sqlite3
from pathlib import Path

from search import InputError
from search.files.writing import draft_of
from webapp.errors import StorageError
from webapp.storage.database import FILE_NAME

PRIVATE = 0o600
"""The copy holds the key that signs cookies."""


def back_up(folder: Path, copy: Path) -> None:
    """This does not migrate, so the copy still opens in the release that wrote the data."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise InputError(f"There is no database in {folder}.")
    try:
        with (
            draft_of(copy, PRIVATE, must_be_new=True) as draft,
            contextlib.closing(sqlite3.connect(source)) as database,
        ):
            database.execute("VACUUM INTO ?", [str(draft)])
    except OSError as error:
        raise InputError(f"Cannot write {copy}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StorageError(f"Cannot copy {source}: {error}.") from None
