"""Local worker processes, which several runs take in turns, a task at a time.

The standard library's pools serve first come first, and cannot end one task that has begun.
"""

import math
import os
import sys
import threading
import time
import traceback
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from typing import Any

import psutil

from search.core.errors import InputError
from search.process.child import StartError
from search.process.errors import EndedError
from search.process.pool import POOL

ATTEMPTS = 4
SPARE_WORKERS = 2
"""For newcomers and quick runs, while slow tasks hold all the usual ones."""
LOWEST_NICENESS = 19
SLOW_SECONDS = 1.0
GRACE_SECONDS = 0.5
"""A canceled task may go on this long, since its worker may take seconds to replace."""

Reply = tuple[Any, BaseException | None]
"""What a task returned, or else what it raised."""


class WorkersError(InputError):
    """The workers cannot be reached, or keep dying."""


@dataclass(eq=False)
class Claim:
    """One run's place among those that share a pool."""

    owner: str = ""
    served_at: float = -math.inf
    task_seconds: float = 0.0
    """How long its last task took."""


@dataclass(eq=False)
class LocalJob:
    task: Callable[[], object]
    claim: Claim
    began: float = math.inf
    canceled_at: float = math.inf
    reply: Reply = (None, None)
    done: threading.Event = field(default_factory=threading.Event)

    def wait(self, seconds: float) -> bool:
        return self.done.wait(seconds)

    def result(self) -> Any:
        value, error = self.reply
        if error:
            raise error
        return value

    def cancel(self) -> None:
        self.canceled_at = time.monotonic()


class LocalWorkers:
    """Each running task has a thread here, which waits for its process."""

    def __init__(self, count: int, polite: bool, is_machine_full: Callable[[], bool]) -> None:
        self.count, self._polite, self._is_machine_full = count, polite, is_machine_full
        self._changed = threading.Condition()
        self._waiting: dict[Claim, deque[LocalJob]] = {}
        self._running: list[LocalJob] = []
        self._served_at: dict[str, float] = defaultdict(lambda: -math.inf)
        self._is_closed = False
        self._threads = [
            threading.Thread(target=self._work, name="worker", daemon=True)
            for _ in range(count + SPARE_WORKERS)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, task: Callable[[], object], claim: Claim) -> LocalJob:
        job = LocalJob(task, claim)
        with self._changed:
            self._waiting.setdefault(claim, deque()).append(job)
            self._changed.notify()
        return job

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()
        POOL.release(self)

    def _work(self) -> None:
        while job := self._take():
            job.reply = self._attempt(job)
            with self._changed:
                self._running.remove(job)
                job.claim.task_seconds = time.monotonic() - job.began
            job.done.set()

    def _take(self) -> LocalJob | None:
        """Wait until a task may begin. Gives None once the pool is closed."""
        with self._changed:
            while not self._is_closed:
                if not (claim := self._next_claim()):
                    self._changed.wait(SLOW_SECONDS / 2)
                    continue
                job = self._waiting[claim].popleft()
                if not self._waiting[claim]:
                    del self._waiting[claim]
                if job.canceled_at == math.inf:
                    job.began = claim.served_at = time.monotonic()
                    self._served_at[claim.owner] = job.began
                    self._running.append(job)
                    return job
        return None

    def _next_claim(self) -> Claim | None:
        """First whoever holds the fewest workers, and then whoever has waited longest."""
        held = Counter(job.claim.owner for job in self._running)
        claims = list(self._waiting)
        if len(self._running) >= self.count:
            youngest = time.monotonic() - max(job.began for job in self._running)
            newcomers = (it for it in claims if not held[it.owner])
            claims = [it for it in newcomers if youngest > max(SLOW_SECONDS, it.task_seconds)]
        claims.sort(key=lambda it: (held[it.owner], self._served_at[it.owner], it.served_at))
        return claims[0] if claims else None

    def _attempt(self, job: LocalJob) -> Reply:
        """A task depends on its arguments alone, so one whose worker dies is just run again."""

        def gives_up() -> bool:
            return self._is_closed or time.monotonic() > job.canceled_at + GRACE_SECONDS

        for _ in range(ATTEMPTS):
            try:
                with POOL.borrowed(self, polite=self._polite) as worker:
                    answer = _reply_at_lowest_priority if self._is_machine_full() else reply_of
                    return worker.call(answer, job.task, gives_up=gives_up)
            except (EndedError, StartError):
                POOL.release(self)  # Whatever killed one worker may have killed the idle ones too.
                if gives_up():
                    return None, CancelledError()
            except Exception as error:
                return None, error
        return None, WorkersError(f"A worker died or could not start, {ATTEMPTS} times in a row.")


def _reply_at_lowest_priority(task: Callable[[], object]) -> Reply:
    """The worker stays there, since a process may not raise its own priority."""
    if sys.platform == "linux":  # Merely nice, it would still take a tenth of a full core.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(LOWEST_NICENESS)
    return reply_of(task)


def reply_of(task: Callable[[], object]) -> Reply:
    """A task's error is returned, so that it is never taken for the death of its worker."""
    try:
        return task(), None
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return None, error
