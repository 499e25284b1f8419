"""Runs tasks on local processes or a Dask cluster, and gives their results in order."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from itertools import islice
from typing import Any, Self, TypeVar

from search.arena.outside import end_all_programs
from search.errors import InputError, quoted

T = TypeVar("T")

MAX_WORKERS = 256
ATTEMPTS = 4
CONNECT_SECONDS = 10
POLITE_NICENESS = 10
"""On a busy core this gets a tenth of the time: too little to notice, yet enough to go on."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A task depends on its arguments alone, so one whose worker dies is just run again."""

    def __init__(
        self, count: int | None = None, scheduler: str | None = None, polite: bool = False
    ) -> None:
        """`polite` processes give way to others."""
        self.count, self._polite = count or all_cores(), polite
        self._client = _connect(scheduler) if scheduler else None
        if self._client:
            self.count = count or max(1, sum(self._client.nthreads().values()))
        self._lock, self._is_closed = threading.Lock(), False
        self._executor = self._new_executor()

    def run(self, tasks: Iterable[Callable[[], T]]) -> Generator[T, None, None]:
        """Tasks are taken only a little ahead of need, so there may be endlessly many."""
        remaining = iter(tasks)
        running: deque[tuple[Callable[[], T], Executor, Future[T]]] = deque()
        try:
            while True:
                room = 2 * self.count + 1 - len(running)
                running.extend((task, *self._submit(task)) for task in islice(remaining, room))
                if not running:
                    return
                yield self._result(*running.popleft())
        finally:
            for _, _, future in running:
                future.cancel()

    def close(self) -> None:
        """End at once, without waiting for tasks that have begun."""
        self._is_closed = True
        if self._client:
            self._client.close()
            return
        # Before Python 3.14 a pool has no public way to end its processes.
        pool: Any = self._executor
        processes, results = list((pool._processes or {}).values()), pool._result_queue
        pool.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.terminate()
        if results:
            # The pool would otherwise wait for ever for the rest of a result that was half sent.
            results._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _new_executor(self) -> Executor:
        if self._client:
            executor: Executor = self._client.get_executor(pure=False, retries=ATTEMPTS)
            return executor
        return ProcessPoolExecutor(
            self.count, multiprocessing.get_context("spawn"), _prepare_process, (self._polite,)
        )

    def _submit(self, task: Callable[[], T]) -> tuple[Executor, Future[T]]:
        executor = self._executor
        try:
            return executor, executor.submit(task)
        except BrokenExecutor:
            self._replace(executor)
            return self._executor, self._executor.submit(task)

    def _result(self, task: Callable[[], T], executor: Executor, future: Future[T]) -> T:
        for _ in range(ATTEMPTS - 1):
            with contextlib.suppress(BrokenExecutor):
                return future.result()
            self._replace(executor)
            executor, future = self._submit(task)
        return future.result()

    def _replace(self, broken: Executor) -> None:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._executor is broken:
                self._executor = self._new_executor()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. In the project's folder: uv sync --extra dask, "
            "or pip install '.[dask]'."
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {quoted(address)}.") from None


def _prepare_process(polite: bool) -> None:
    # Ctrl-C is for the parent, which then ends this process. If the parent is killed, so is this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: _end_now())
    if polite and sys.platform != "win32":
        os.nice(POLITE_NICENESS)
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        _end_now()

    threading.Thread(target=watch, daemon=True).start()


def _end_now() -> None:
    end_all_programs()
    os._exit(1)
