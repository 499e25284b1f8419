"""One worker process, from both ends of its pipe."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from multiprocessing.connection import wait
from typing import Any

from search.arena.outside import end_all_programs

POLITE_NICENESS = 10
"""On a busy core this gets a tenth of the time: too little to notice, yet enough to go on."""
SECONDS_BETWEEN_LOOKS = 0.05
SECONDS_TO_END = 0.3

Reply = tuple[Any, BaseException | None]
"""What a task returned, or else what it raised."""


class WorkerProcess:
    """It shares no queue with the others, so it can be ended in mid-task without harming them."""

    def __init__(self, polite: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_pipe = context.Pipe()
        far_lifeline, self._lifeline = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_serve, args=(far_pipe, far_lifeline, polite), daemon=True
        )
        with far_pipe, far_lifeline:
            self._process.start()
        self._has_started = False

    def call(self, task: Callable[[], object], gives_up: Callable[[], bool]) -> Reply:
        """Raises EOFError or OSError if the process dies, and CancelledError if it `gives_up`."""
        if not self._has_started:
            # Sending a large task would block for as long as the process takes to start.
            self._has_started = self._receive(gives_up)
        self._pipe.send(task)
        reply: Reply = self._receive(gives_up)
        return reply

    def end(self) -> None:
        self._lifeline.close()
        if not wait([self._process.sentinel], SECONDS_TO_END):
            self._process.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self, gives_up: Callable[[], bool]) -> Any:
        while not self._pipe.poll(SECONDS_BETWEEN_LOOKS):
            if gives_up():
                raise CancelledError
        return self._pipe.recv()


def _serve(pipe: Any, lifeline: Any, polite: bool) -> None:
    # Ctrl-C is for the parent, which then ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: _end_now())
    if polite and sys.platform != "win32":
        os.nice(POLITE_NICENESS)
    threading.Thread(target=_watch, args=[lifeline], daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            try:
                pipe.send((pipe.recv()(), None))
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                pipe.send((None, error))
    _end_now()


def _watch(lifeline: Any) -> None:
    """The parent closes it, or dies. A signal would not do: Python handles none in a kernel."""
    wait([lifeline])
    _end_now()


def _end_now() -> None:
    end_all_programs()
    os._exit(1)
