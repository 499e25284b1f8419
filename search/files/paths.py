"""Names for files and for what they hold."""

import hashlib
import os
from pathlib import Path


def absolute(path: str | Path) -> Path:
    """The one name of a file, wherever the program goes from here. It follows no link."""
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111


def digest(data: bytes) -> str:
    """A short name that changes whenever `data` does."""
    return hashlib.sha256(data).hexdigest()[:16]
