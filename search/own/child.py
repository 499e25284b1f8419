"""A child process that calls functions for its parent, within limits on time and memory.

It is a fresh interpreter, not a `multiprocessing` one, which would run the parent's script again.
"""

import atexit
import contextlib
import json
import logging
import math
import os
import pickle
import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import IO, Any, TypeVar

import psutil

from search.own import channel
from search.own.channel import Message, Printed
from search.own.errors import EndedError, Place, first_own, place_of

T = TypeVar("T")

USUAL_MIB = 1024
USUAL_SECONDS = 10.0
SECONDS_TO_START = 120.0
SECONDS_TO_END = 0.5
SECONDS_BETWEEN_LOOKS = 0.02
MAX_IDLE = 4
LAST_WORDS_BYTES = 1 << 16

_PROGRAM = """
import json, sys
sys.path[:], polite = json.loads(sys.argv.pop())
from search.own.serving import serve
serve(polite)
"""
_FRAME = re.compile(r'^  File "(.*)", line ([0-9]+) in ', re.MULTILINE)


def _unescaped(path: str) -> str:
    """`faulthandler` writes what is not ASCII as escapes, but leaves backslashes as they are."""
    return re.sub(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4})", lambda it: chr(int(it[1][1:], 16)), path)


class _BreachError(Exception):
    """The process has to go, for the reason given."""


class _Process:
    """One life of a child. It ends by itself when its standard input is closed."""

    def __init__(self, polite: bool) -> None:
        self._last_words = tempfile.TemporaryFile()  # noqa: SIM115
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, json.dumps([sys.path, polite], default=str)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._last_words,
            start_new_session=True,
        )
        assert self._popen.stdin
        self._requests, self._sending = self._popen.stdin, threading.Lock()
        self.heard: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._interpreter: psutil.Process | None = None
        self._bytes_at_start = 0
        threading.Thread(target=self._listen, args=[self._popen.stdout], daemon=True).start()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            for message in channel.messages(pipe):
                self.heard.put(message)
        self.heard.put((channel.GONE, b""))

    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def has_started(self, pid: int) -> None:
        """On Windows, the process that was started may only be the interpreter's launcher."""
        with contextlib.suppress(psutil.Error):
            self._interpreter = psutil.Process(pid)
            self._bytes_at_start = self._interpreter.memory_info().rss

    def mib_taken(self) -> float:
        with contextlib.suppress(psutil.Error):
            if self._interpreter:
                return float(self._interpreter.memory_info().rss - self._bytes_at_start) / 2**20
        return 0

    def send(self, kind: str, value: object = None) -> None:
        """A process that has died is noticed by whoever waits for its answer."""
        message = channel.packed(kind, value)
        with self._sending, contextlib.suppress(OSError, ValueError):
            self._requests.write(message)
            self._requests.flush()

    def end(self) -> Place | None:
        """End it and all that it has started. Gives the line of users' code where it was."""
        family: list[psutil.Process] = []
        with contextlib.suppress(psutil.Error):
            if self.is_alive():
                family = psutil.Process(self._popen.pid).children(recursive=True)
        if sys.platform == "win32":
            self._hang_up()
        else:
            self._popen.terminate()  # Unlike a closed pipe, this is felt in any operation.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._popen.wait(SECONDS_TO_END)
        self._popen.kill()
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()
        self._popen.wait()
        self._hang_up()
        with self._last_words as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - LAST_WORDS_BYTES))
            stacks = file.read().decode(errors="replace")
        return first_own((_unescaped(path), int(line)) for path, line in _FRAME.findall(stacks))

    def _hang_up(self) -> None:
        with contextlib.suppress(OSError):
            self._requests.close()


class Child:
    """It starts at its first call, and again after any that it did not survive.

    One thread at a time makes calls. `mib` is how much memory they may add, if there is a limit.
    """

    def __init__(self, mib: int | None = USUAL_MIB, polite: bool = False) -> None:
        self._mib, self._polite = mib, polite
        self._process: _Process | None = None
        self.printed: list[Printed] = []
        """What the latest call has printed."""

    def call(self, function: Callable[..., T], /, *arguments: Any, **limits: Any) -> T:
        """What a module-level function returns in the child. `limits` are as for `stream`."""
        (result,) = self._converse((function, arguments, False), **limits)
        return result  # type: ignore[no-any-return]

    def stream(
        self, function: Callable[..., Iterator[T]], /, *arguments: Any, **limits: Any
    ) -> Generator[T, None, None]:
        """What a module-level generator yields in the child. Closing this ends it there.

        `seconds` is the longest wait for each item, or None. If `gives_up()` is ever true, this
        raises CancelledError. A failure that has no line is put down to the path in `blame`.
        """
        return self._converse((function, arguments, True), **limits)

    def tell(self, message: object) -> None:
        """From any thread, leave a message that the call in hand can get from `serving.told`."""
        if process := self._process:
            process.send(channel.TELL, message)

    def mib_taken(self) -> float:
        return self._process.mib_taken() if self._process else 0

    def end(self) -> Place | None:
        """End the process, and give the line of users' code where it was."""
        process, self._process = self._process, None
        return process.end() if process else None

    def _converse(
        self,
        call: object,
        seconds: float | None = USUAL_SECONDS,
        gives_up: Callable[[], bool] | None = None,
        blame: object = "the code",
    ) -> Generator[Any, None, None]:
        request, self.printed = (Path.cwd(), pickle.dumps(call)), []
        gives_up = gives_up or (lambda: False)
        try:
            process = self._started(gives_up)
            process.send(channel.CALL, request)
            while (reply := self._next(process, seconds, gives_up))[0] == channel.ITEM:
                yield pickle.loads(reply[1])
        except _BreachError as breach:
            raise EndedError(*(self.end() or place_of(blame)), str(breach)) from None
        except GeneratorExit:
            self._cancel(process)
            raise
        except BaseException:
            self.end()
            raise
        if reply[0] == channel.FAILED:
            raise pickle.loads(reply[1])

    def _started(self, gives_up: Callable[[], bool]) -> _Process:
        if not (self._process and self._process.is_alive()):
            self.end()
            process = self._process = _Process(self._polite)
            process.has_started(pickle.loads(self._next(process, SECONDS_TO_START, gives_up)[1]))
        return self._process

    def _next(
        self, process: _Process, seconds: float | None, gives_up: Callable[[], bool]
    ) -> Message:
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        while not gives_up():
            if self._mib and process.mib_taken() > self._mib:
                raise _BreachError(f"the code took more than {self._mib:,} MiB of memory.")
            try:
                kind, body = process.heard.get(timeout=SECONDS_BETWEEN_LOOKS)
            except queue.Empty:
                if time.monotonic() > deadline:
                    raise _BreachError(
                        f"the code was still running after {seconds:.3g} s. Is it an endless loop?"
                    ) from None
                continue
            if kind == channel.GONE:
                raise _BreachError("the code crashed Python, or its process was ended.")
            if kind != channel.PRINTED:
                return kind, body
            self.printed.append(printed := pickle.loads(body))
            _mention(printed)
        raise CancelledError

    def _cancel(self, process: _Process) -> None:
        """Let the call end at its next item, since a new process takes a second to start."""
        process.send(channel.CANCEL)
        deadline = time.monotonic() + SECONDS_TO_END
        try:
            while self._next(process, None, lambda: time.monotonic() > deadline)[0] == channel.ITEM:
                pass
        except (_BreachError, CancelledError):
            self.end()


_mentioned: set[Place] = set()


def _mention(printed: Printed) -> None:
    """Log each line's print once, though it comes again at every move."""
    if (printed.file, printed.line) not in _mentioned:
        _mentioned.add((printed.file, printed.line))
        logging.getLogger(__name__).warning("%s", printed)


_idle: list[tuple[object, Child]] = []
_lending = threading.Lock()


@contextlib.contextmanager
def borrowed_child(key: object = None) -> Iterator[Child]:
    """A child that is already running, if one is idle: at best, the last one used with `key`."""
    with _lending:
        _idle.sort(key=lambda it: it[0] == key)
        last_key, child = _idle.pop() if _idle else (key, Child())
    if last_key != key and child.mib_taken() > USUAL_MIB / 8:
        child.end()  # What one file has hoarded must not count against another.
    try:
        yield child
    finally:
        with _lending:
            _idle.append((key, child))
            surplus = _idle.pop(0) if len(_idle) > MAX_IDLE else None
        if surplus:
            surplus[1].end()


@atexit.register
def end_idle_children() -> None:
    with _lending:
        while _idle:
            _idle.pop()[1].end()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)
