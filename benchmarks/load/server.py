"""A shared server on a data folder of its own, and what it and its workers use."""

import contextlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.load.browser import Browser, StatusError
from webapp.runtime.search_workers import NICENESS


class Cpu(NamedTuple):
    """Seconds so far."""

    loop: float
    server: float
    """With the loop, and the threads that search."""
    workers: float
    """Those that search for the players."""
    runs: float
    clients: float


class Memory(NamedTuple):
    """Megabytes, with the workers'."""

    pss: float
    """A page that several processes share counts once. Only Linux tells this: elsewhere, `rss`."""
    rss: float


class Server:
    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        self.port, self.log = 0, folder / "log"
        self._data, self._options = folder / "data", options

    def start(self) -> None:
        """On the same port as before. It returns once the server listens."""
        options = "--no-browser", "--port", str(self.port), "--public-url", "http://localhost"
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-m", "webapp", *options, *self._options],
                env=os.environ | {"PLYGLASS_DATA_DIR": str(self._data)},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self._child.stdout
        self.process = psutil.Process(self._child.pid)
        if not (found := re.search(r":(\d+)/", self._child.stdout.readline())):
            sys.exit(f"The server did not start:\n{self.log.read_text()[-2000:]}")
        self.port = int(found[1])

    def wait_until_ready(self) -> None:
        with contextlib.closing(Browser(self.port)) as browser:
            while True:
                with contextlib.suppress(StatusError):
                    browser.fetch("/health")
                    return
                time.sleep(0.1)

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def close(self) -> None:
        self._child.terminate()
        self._child.wait()

    def workers(self) -> list[psutil.Process]:
        return self.process.children(recursive=True)

    def cpu(self) -> Cpu:
        own, threads = self.process.cpu_times(), self.process.threads()
        loop = next((it for it in threads if it.id == self.process.pid), threads[0])
        workers, runs = 0.0, own.children_user + own.children_system
        for worker in self.workers():
            with contextlib.suppress(psutil.NoSuchProcess):
                times = worker.cpu_times()
                runs += times.children_user + times.children_system  # A template's ended forks.
                if worker.nice() <= self.process.nice() + NICENESS:
                    workers += times.user + times.system
                else:
                    runs += times.user + times.system
        on_loop = loop.user_time + loop.system_time
        return Cpu(on_loop, own.user + own.system, workers, runs, time.process_time())

    def memory(self) -> Memory:
        pss = rss = 0
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in (self.process, *self.workers()):
                with contextlib.suppress(psutil.NoSuchProcess):
                    info = process.memory_full_info()
                    pss, rss = pss + getattr(info, "pss", info.rss), rss + info.rss
        return Memory(pss / 1e6, rss / 1e6)
