"""The messages between a child process and its parent."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

from search.core.errors import quoted
from search.process.errors import spelled

SET_UP, CALL, TELL, CANCEL = "set up", "call", "tell", "cancel"
READY, ITEM, DONE, FAILED, GONE = "ready", "item", "done", "failed", "gone"
PRINTED = "printed"
RUNNING = "running"
"""With the path and the bytes of a user's file, before it runs."""
OVERHEAD = "overhead"
"""With some seconds of a call in which no code of a user's was running."""

Message = tuple[str, bytes]
"""Its kind, and a pickle. So one that cannot be unpickled does not spoil those that follow."""


class Descriptors(NamedTuple):
    """The child's ends of all that joins it to its parent."""

    requests: int
    replies: int
    stacks: int
    """A file, to which each thread's stack goes when the child ends."""
    forks: int | None = None
    """A socket, over which the parent sends the descriptors for a fork of this child."""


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
    """All that comes down `pipe`, until its other end is closed, dies or writes something else."""
    try:
        while True:
            kind, body = pickle.load(pipe)
            yield kind, body
    except Exception:  # Unpickling what is no pickle can raise nearly anything.
        return
