"""Where the server listens and keeps its data."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from search.arena.workers import all_cores

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8400
MAX_MESSAGE_BYTES = 200_000


def data_folder() -> Path:
    chosen = os.environ.get("PLYGLASS_DATA_DIR")
    return Path(chosen or platformdirs.user_data_dir("plyglass")).expanduser()


@dataclass(frozen=True)
class Config:
    host: str = DEFAULT_HOST
    data: Path = field(default_factory=data_folder)
    cores: int = field(default_factory=all_cores)
    scheduler: str | None = None
    """The address of a Dask scheduler for matches and tuning."""


def training_folder(data: Path, game: str) -> Path:
    """Holds a folder for each run of `plyglass train`."""
    return data / "networks" / game
