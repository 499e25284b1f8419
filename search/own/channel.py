"""The messages between a child process and its parent."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from search.core.errors import quoted
from search.own.errors import spelled

CALL, TELL, CANCEL = "call", "tell", "cancel"
READY, ITEM, PRINTED, DONE, FAILED, GONE = "ready", "item", "printed", "done", "failed", "gone"

Message = tuple[str, bytes]
"""Its kind, and a pickle. So one that cannot be unpickled does not spoil those that follow."""


@dataclass(frozen=True)
class Printed:
    """The first thing that a line of users' code printed."""

    file: str
    line: int | None
    text: str

    def __str__(self) -> str:
        return f"{spelled((self.file, self.line))} printed {quoted(self.text)}"


def packed(kind: str, value: object = None) -> bytes:
    return pickle.dumps((kind, pickle.dumps(value)))


def messages(pipe: IO[bytes]) -> Iterator[Message]:
    """All that comes down `pipe`, until its other end is closed or dies."""
    try:
        while True:
            yield pickle.load(pipe)
    except (EOFError, OSError, pickle.UnpicklingError):
        return
