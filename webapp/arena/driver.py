"""Keeps runs going, each on a thread that only hands out work and stores what comes back.

The games are played by worker processes of low priority, which exist only while needed.
"""

import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError

from search import InputError
from search.core.catalog import with_catalog
from search.process.workers import Workers
from webapp.arena.kinds import kind_of
from webapp.config import Config
from webapp.errors import StorageError
from webapp.frames import Json
from webapp.logs import log, note
from webapp.storage.database import Database
from webapp.storage.runs import Entries, Run, RunStore, Status, running_everywhere

SECONDS_BETWEEN_SAVES = 0.4
SECONDS_BEFORE_RETRY = 2


class Driver:
    """Its methods block, and are safe from any thread."""

    def __init__(
        self, config: Config, database: Database, is_busy: Callable[[], bool] = bool
    ) -> None:
        self._config, self._database, self._is_busy = config, database, is_busy
        self._lock = threading.RLock()
        self._threads: dict[str, threading.Thread] = {}
        self._workers: Workers | None = None
        self._shares: dict[str, Workers] = {}

    def resume_all(self) -> None:
        """Go on with whatever was running when the server last stopped."""
        for run in running_everywhere(self._database):
            self.start(run)

    def count(self) -> int:
        """How many runs are going. It does not block."""
        return len(self._threads)

    def has_local_workers(self) -> bool:
        return bool(self._threads) and not self._config.cluster

    def start(self, run: Run) -> None:
        with self._lock:
            if run.id not in self._threads:
                drive = with_catalog(self._drive)
                thread = threading.Thread(target=drive, args=[run], name="run", daemon=True)
                self._threads[run.id] = thread
                thread.start()

    def stop(self, run_id: str) -> None:
        """End the run's games, and disown its thread, so that nothing more of it is stored."""
        with self._lock:
            self._threads.pop(run_id, None)
            if share := self._shares.pop(run_id, None):
                share.close()
            if not self._threads:
                self.close()

    def close(self) -> None:
        with self._lock:
            self._threads.clear()
            self._shares.clear()
            if self._workers:
                self._workers.close()
                self._workers = None

    def _is_wanted(self, run_id: str) -> bool:
        return self._threads.get(run_id) is threading.current_thread()

    def _drive(self, run: Run) -> None:
        """While the disk fails, as a full one does, keep trying from what was last stored."""
        store = RunStore(self._database, run.owner, self._config.limits)
        while self._is_wanted(run.id):
            try:
                self._finish(store, run, self._attempt(store, run.id))
            except StorageError as error:
                log.warning("run %s is waiting: %s", run.id, error)
                time.sleep(SECONDS_BEFORE_RETRY)

    def _attempt(self, store: RunStore, run_id: str) -> str | None:
        """Returns why the run failed, if it did."""
        try:
            self._advance(store, store.get(run_id))
        except (InputError, CancelledError) as error:
            return str(error) or "Its workers were stopped."
        except StorageError:
            raise
        except Exception as error:
            if self._is_wanted(run_id):
                log.exception("run %s failed", run_id)
            return f"It failed with {type(error).__name__}."
        return None

    def _finish(self, store: RunStore, run: Run, failure: str | None) -> None:
        status: Status = "failed" if failure else "finished"
        with self._lock:
            if self._is_wanted(run.id):
                store.change_status(run.id, ["running"], status, failure)
                self.stop(run.id)
                note(run.owner, f"run {run.id} {status}")

    def _advance(self, store: RunStore, run: Run) -> None:
        with self._lock:
            if not self._is_wanted(run.id):
                return
            cluster = self._config.cluster
            count = None if cluster else self._config.cores
            self._workers = self._workers or Workers(count, cluster, True, self._is_busy)
            # Visitors take turns on the workers. With only one, each run is a party of its own.
            party = run.owner if self._config.is_shared else run.id
            workers = self._shares[run.id] = self._workers.share(party)
        unsaved: Entries = []
        state, saved_at = run.state, 0.0

        def save(state: Json) -> bool:
            with self._lock:
                return self._is_wanted(run.id) and store.advance(run.id, state, unsaved)

        with contextlib.closing(kind_of(run).steps(workers, run.state)) as steps:
            for state, entries in steps:
                unsaved += entries
                if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                    if not save(state):
                        return
                    unsaved.clear()
                    saved_at = time.monotonic()
        save(state)
