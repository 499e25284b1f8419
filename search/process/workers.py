"""Runs tasks on local processes or a Dask cluster, and gives their results in order."""

import copy
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from itertools import islice
from typing import Self, TypeVar

from search.process.cluster import Cluster, ClusterJob
from search.process.local_workers import Claim, LocalJob, LocalWorkers
from search.process.threads import SECONDS_BETWEEN_LOOKS

T = TypeVar("T")

MAX_WORKERS = 256
MOST_WINDOWS = 16
"""Results wait for those before them. So many times the usual may wait for one slow task."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(
        self,
        count: int | None = None,
        cluster: str | None = None,
        polite: bool = False,
        is_machine_full: Callable[[], bool] = bool,
    ) -> None:
        """`polite` processes give way to others. Once `is_machine_full`, they give way entirely."""
        self._count = count
        self._pool = (
            Cluster(cluster)
            if cluster
            else LocalWorkers(count or all_cores(), polite, is_machine_full)
        )
        self._claim = Claim()
        self._pool_closed = self._closed = threading.Event()

    @property
    def count(self) -> int:
        """How many tasks can run at once. On a cluster this changes as workers come and go."""
        return self._count or self._pool.count

    @property
    def cluster(self) -> Cluster | None:
        """If there is one, the workers may have none of this machine's files."""
        return self._pool if isinstance(self._pool, Cluster) else None

    def share(self, owner: str) -> Self:
        """The same workers, for one run among several. Closing it ends that run's tasks alone."""
        shared = copy.copy(self)
        shared._claim, shared._closed = Claim(owner), threading.Event()
        return shared

    def run(self, tasks: Iterable[Callable[[], T]]) -> Generator[T, None, None]:
        """Tasks are taken only a little ahead of need, so there may be endlessly many."""
        remaining = iter(tasks)
        jobs: deque[LocalJob | ClusterJob] = deque()
        try:
            while not (self._closed.is_set() or self._pool_closed.is_set()):
                window, unfinished = 2 * self.count + 1, sum(not it.wait(0) for it in jobs)
                room = max(0, min(window - unfinished, MOST_WINDOWS * window - len(jobs)))
                jobs.extend(self._pool.submit(it, self._claim) for it in islice(remaining, room))
                if not jobs:
                    return
                if jobs[0].wait(SECONDS_BETWEEN_LOOKS):
                    yield jobs.popleft().result()
            raise CancelledError
        finally:
            for job in jobs:
                job.cancel()

    def close(self) -> None:
        """End at once, without waiting for tasks that have begun. Any thread may call this."""
        self._closed.set()
        if self._closed is self._pool_closed:
            self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
