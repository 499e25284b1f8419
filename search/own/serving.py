"""A child process, from the inside."""

import contextlib
import faulthandler
import io
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections import deque
from typing import IO, Any, NoReturn

import psutil

from search.own import channel
from search.own.errors import Place, first_own

POLITE_NICENESS = 10
"""On a busy core this gets a tenth of the time: too little to notice, yet enough to go on."""
FROZEN_SECONDS = 30
"""One operation, such as 9**9**9, can keep every thread from running, and so from seeing that the
parent has gone. A process that has been frozen for this long ends."""
MAX_PRINTS = 20
MAX_PRINTED = 200

_inbox: deque[Any] = deque()


def told() -> list[Any]:
    """What the parent has told this call since it last asked."""
    return [_inbox.popleft() for _ in range(len(_inbox))]


class _Server:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._sending = threading.Lock()
        self._calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._is_canceled = False
        self._printing_places: set[Place] = set()

    def send(self, kind: str, value: object = None) -> None:
        message = channel.packed(kind, value)
        with self._sending:
            self._replies.write(message)
            self._replies.flush()

    def listen(self) -> None:
        for kind, body in channel.messages(self._requests):
            if kind == channel.CALL:
                _inbox.clear()
                self._is_canceled, self._printing_places = False, set()
                self._calls.put(body)
            elif kind == channel.TELL:
                _inbox.append(pickle.loads(body))
            else:
                self._is_canceled = True
        _end()

    def answer(self) -> None:
        body = self._calls.get()
        try:
            folder, call = pickle.loads(body)
            os.chdir(folder)
            function, arguments, is_stream = pickle.loads(call)
            result = function(*arguments)
            if is_stream:
                with contextlib.closing(result):
                    for item in result:
                        self.send(channel.ITEM, item)
                        if self._is_canceled:
                            break
            else:
                self.send(channel.ITEM, result)
            self.send(channel.DONE)
        except Exception as error:
            error.add_note(f"In a child process:\n{traceback.format_exc()}")
            self.send(channel.FAILED, error)

    def note_print(self, text: str) -> None:
        if text.strip() and len(self._printing_places) < MAX_PRINTS:
            frames = traceback.walk_stack(sys._getframe())
            place = first_own((frame.f_code.co_filename, line) for frame, line in frames)
            if place and place not in self._printing_places:
                self._printing_places.add(place)
                self.send(channel.PRINTED, channel.Printed(*place, text.strip()[:MAX_PRINTED]))


class _Prints(io.TextIOWrapper):
    """Stands for the terminal. What is written goes nowhere, but the parent hears of it."""

    def __init__(self, server: _Server) -> None:
        super().__init__(open(os.devnull, "wb"), "utf-8")  # noqa: PTH123, SIM115
        self._server = server

    def write(self, text: str) -> int:
        self._server.note_print(text)
        return len(text)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Keep the standard input and output for the parent's messages, out of any code's reach."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return requests, replies


def serve(polite: bool) -> NoReturn:
    """Answer the parent's calls. However this ends, each thread's stack goes to standard error."""
    server = _Server(*_take_pipes())
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    faulthandler.enable(2)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, 2, chain=True)
        os.nice(POLITE_NICENESS if polite else 0)
    sys.stdout, sys.stderr = _Prints(server), _Prints(server)
    for watch in (server.listen, _put_off_the_end):
        threading.Thread(target=watch, daemon=True).start()
    try:
        server.send(channel.READY, os.getpid())
        while True:
            server.answer()
    finally:
        traceback.print_exc(file=sys.__stderr__)
        _end()


def _put_off_the_end() -> None:
    while True:
        faulthandler.dump_traceback_later(FROZEN_SECONDS, exit=True, file=2)
        time.sleep(1)


def _end() -> NoReturn:
    faulthandler.dump_traceback(2)
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()
    os._exit(1)
