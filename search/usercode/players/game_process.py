"""The process that a player's files have to themselves for one game of a match."""

import random
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from search.process.child import Child
from search.process.process import CAN_FORK
from search.usercode.isolation import borrowed_child, new_child
from search.usercode.loading import load_code


class GameProcess(NamedTuple):
    child: Child
    game_id: str


@contextmanager
def process_for_game(files: Sequence[Path], game_file: Path | None) -> Iterator[GameProcess]:
    """A new one where that is a fork. Elsewhere it would take longer than the game, so one that has
    run only the same `files` will do."""
    with new_child() if CAN_FORK else borrowed_child(process_for_game, game_file, *files) as child:
        yield GameProcess(child, uuid.uuid4().hex)


_game_id: str | None = None


def join_game(game_id: str, files: Sequence[Path], seed: int) -> None:
    """In the child, before each move. A game's first finds the files as a new script would."""
    global _game_id
    if game_id != _game_id:
        random.seed(seed)
        np.random.seed(divmod(seed, 2**32))
        for file in files:
            load_code(file, afresh=True)
        _game_id = game_id
