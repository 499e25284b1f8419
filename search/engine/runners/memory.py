"""What an engine keeps from one move of a game to the next."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from search.engine.board import Board

T = TypeVar("T")


class Memory:
    """Lends tables out. One comes back only for a later position of the same game.

    Searching any other position starts afresh, so it gives the same result every time.
    """

    def __init__(self) -> None:
        self._kept: dict[str, tuple[list[str], Any]] = {}
        self._lock = threading.Lock()
        self.has_served = False
        """Whether any search has been given an earlier one's table."""

    def __reduce__(self) -> tuple[Any, ...]:
        """An engine that is sent to another process leaves its tables behind."""
        return Memory, ()

    @contextmanager
    def lend(self, kind: str, board: Board, make: Callable[[], T]) -> Iterator[T]:
        line = [board.game.name, board.start, *board.moves]
        with self._lock:
            earlier, table = self._kept.pop(kind, (line, None))
        if len(earlier) >= len(line) or line[: len(earlier)] != earlier:
            table = make()
        else:
            self.has_served = True
        yield table
        with self._lock:
            self._kept[kind] = line, table
