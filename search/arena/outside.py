"""Seats an outside program. `docs/matches.md` describes the lines that it reads and writes."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import IO

import psutil

from search.arena.played import MoveReport
from search.core.errors import InputError, quoted
from search.engine.board import Board
from search.notation.numbers import read_number
from search.process.stopwatch import Stopwatch, Timing, stuck_after

STARTUP_SECONDS = 15.0
SHORTEST_WAIT = 0.05
MAX_LINE_BYTES = 4096
MAX_REASON = 300
MAX_NUMBER = 10**18
FIELDS = frozenset({"depth", "score", "pv"})


class ForfeitError(Exception):
    """A player has lost the game, for the reason given."""


class Program:
    """It is started on first use, and again after each forfeit."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: subprocess.Popen[bytes] | None = None
        self.timing: Timing | None = None
        """Of the last move that it was asked for."""

    def begin_game(self, game: str) -> None:
        if self._process is None:
            self._start()
        self._ask([f"game {game}"], "ready", Stopwatch(0, self._family()), STARTUP_SECONDS)
        self._players = self._family()

    def _family(self) -> list[psutil.Process]:
        """A script may have started the program that plays."""
        assert self._process
        with contextlib.suppress(psutil.Error):
            first = psutil.Process(self._process.pid)
            return [first, *first.children(recursive=True)]
        return []

    def move(self, board: Board, margin: float) -> tuple[Board, MoveReport | None]:
        """The board after the program's move, and the last that it said of its search."""
        lines = [
            f"position {board.start}",
            f"moves {' '.join(board.moves)}",
            f"current {board.position}",
            f"legal {' '.join(board.legal_moves())}",
            f"go {self._seconds:g}",
        ]
        self._infos.clear()
        stopwatch = Stopwatch(self._seconds, self._players)
        try:
            text = self._ask(lines, "move", stopwatch, stuck_after(self._seconds, margin))
        finally:
            self.timing = stopwatch.read()
        try:
            return board.play(text), _read_info(board, self._infos[0]) if self._infos else None
        except InputError as error:
            raise self._forfeit(f"played an illegal move: {error}".rstrip(".")) from None

    def close(self, patience: float = 0.5) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        self._to_send.put(b"quit\n")
        self._to_send.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(patience)
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)  # Whatever it has started goes with it.
        process.wait()
        self._errors.close()

    def _start(self) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=self._errors, start_new_session=True
            )
        except OSError as error:
            raise ForfeitError(f"could not be started: {error.strerror}") from None
        # Each pipe has a thread, since a program that hangs may neither read nor write.
        self._to_send: queue.Queue[bytes] = queue.Queue()
        self._heard: queue.Queue[list[str]] = queue.Queue(maxsize=16)
        self._chatter: deque[str] = deque(maxlen=1)
        self._infos: deque[list[str]] = deque(maxlen=1)
        lines = self._heard, self._chatter, self._infos
        threading.Thread(
            target=_feed, args=[self._process.stdin, self._to_send], daemon=True
        ).start()
        threading.Thread(target=_listen, args=[self._process.stdout, *lines], daemon=True).start()

    def _ask(self, lines: list[str], answer: str, stopwatch: Stopwatch, seconds: float) -> str:
        self._to_send.put("".join(f"{line.strip()}\n" for line in lines).encode())
        while (left := seconds - stopwatch.read().used) > 0:
            with contextlib.suppress(queue.Empty):
                words = self._heard.get(timeout=max(left, SHORTEST_WAIT))
                if not words:
                    raise self._forfeit(f"crashed or quit{self._last_words()}")
                if words[0] == answer:
                    return " ".join(words[1:])
        chatter = f"; its last line was {quoted(self._chatter[0])}" if self._chatter else ""
        raise self._forfeit(f"did not answer {answer!r} within {seconds:.3g} s{chatter}")

    def _last_words(self) -> str:
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - MAX_LINE_BYTES))
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return f", saying {lines[-1][-MAX_REASON:]!r}" if lines else ""

    def _forfeit(self, reason: str) -> ForfeitError:
        self.close(patience=0)
        return ForfeitError(reason)


def _feed(pipe: IO[bytes], messages: queue.Queue[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while message := messages.get():
            pipe.write(message)
            pipe.flush()


def _listen(
    pipe: IO[bytes], heard: queue.Queue[list[str]], chatter: deque[str], infos: deque[list[str]]
) -> None:
    with pipe, contextlib.suppress(queue.Full):
        while line := pipe.readline(MAX_LINE_BYTES):
            words = line.decode("utf-8-sig", errors="replace").lower().split()
            if words[:1] in (["ready"], ["move"]):
                heard.put(words, timeout=STARTUP_SECONDS)
            elif words:
                if words[0] == "info" and not FIELDS.isdisjoint(words):
                    infos.append(words)
                chatter.append(" ".join(words))
        heard.put([], timeout=STARTUP_SECONDS)


def _read_info(board: Board, words: list[str]) -> MoveReport:
    """From `info depth 4 score 1.5 pv 4 4 3`. What is unreadable or illegal is left out."""
    end = words.index("pv") if "pv" in words else len(words)
    numbers = {}
    for name, text in pairwise(words[:end]):
        with contextlib.suppress(InputError):
            if abs(number := read_number(text)) <= MAX_NUMBER:
                numbers[name] = float(number)
    after = board
    with contextlib.suppress(InputError):
        for move in words[end + 1 :]:
            after = after.play(move)
    depth, played = numbers.get("depth"), len(board.moves)
    pv = tuple(after.moves[played:])
    return MoveReport(played + 1, None if depth is None else int(depth), numbers.get("score"), pv)
