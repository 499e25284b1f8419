"""Keeps runs going, each on a thread that only hands out work and stores what comes back.

The games are played by worker processes of the lowest priority, which exist only while needed.
"""

import contextlib
import logging
import threading
import time
from concurrent.futures import CancelledError

from search import InputError
from search.arena.workers import Workers
from webapp.arena.kinds import Entries, kind_of
from webapp.config import Config
from webapp.errors import StorageError
from webapp.frames import Json
from webapp.storage.database import Database
from webapp.storage.runs import Run, RunStore, running_everywhere

SECONDS_BETWEEN_SAVES = 0.4

log = logging.getLogger("plyglass")


class Driver:
    """Its methods block, and are safe from any thread."""

    def __init__(self, config: Config, database: Database) -> None:
        self._config, self._database = config, database
        self._lock = threading.RLock()
        self._threads: dict[str, threading.Thread] = {}
        self._workers: Workers | None = None

    def resume_all(self) -> None:
        """Go on with whatever was running when the server last stopped."""
        for run in running_everywhere(self._database):
            self.start(run)

    def start(self, run: Run) -> None:
        with self._lock:
            if run.id not in self._threads:
                thread = threading.Thread(
                    target=self._drive, args=[run.id, run.owner], name="run", daemon=True
                )
                self._threads[run.id] = thread
                thread.start()

    def stop(self, run_id: str) -> None:
        """Disown the run's thread, so that nothing more of it is stored."""
        with self._lock:
            self._threads.pop(run_id, None)
            if not self._threads:
                self.close()

    def close(self) -> None:
        with self._lock:
            self._threads.clear()
            if self._workers:
                self._workers.close()
                self._workers = None

    def _is_wanted(self, run_id: str) -> bool:
        return self._threads.get(run_id) is threading.current_thread()

    def _drive(self, run_id: str, owner: str) -> None:
        store, failure = RunStore(self._database, owner), None
        try:
            self._advance(store, store.get(run_id))
        except (InputError, StorageError, CancelledError) as error:
            failure = str(error) or "Its workers were stopped."
        except Exception as error:
            failure = f"It failed with {type(error).__name__}."
            if self._is_wanted(run_id):
                log.exception("run %s failed", run_id)
        with self._lock, contextlib.suppress(StorageError):
            if self._is_wanted(run_id):
                self.stop(run_id)
                store.change_status(
                    run_id, ["running"], "failed" if failure else "finished", failure
                )

    def _advance(self, store: RunStore, run: Run) -> None:
        with self._lock:
            if not self._is_wanted(run.id):
                return
            workers = self._workers = self._workers or Workers(
                self._config.cores if not self._config.scheduler else None,
                self._config.scheduler,
                polite=True,
            )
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
