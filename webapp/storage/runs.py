"""Stored matches, tournaments and tuning runs, with their games and iterations."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from webapp.errors import NotFoundError
from webapp.storage.database import Database, new_id
from webapp.storage.tables import run_entries, runs

Status = Literal["running", "paused", "finished", "canceled", "failed"]
EntryKind = Literal["game", "iteration"]


@dataclass(frozen=True)
class Run:
    id: str
    owner: str
    game: str
    kind: str
    title: str
    plan: dict[str, Any]
    state: dict[str, Any]
    status: Status
    error: str | None
    created: float


def running_everywhere(database: Database) -> list[Run]:
    with database.reading() as connection:
        return [
            Run(**row._asdict())
            for row in connection.execute(select(runs).where(runs.c.status == "running"))
        ]


class RunStore:
    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner
        self._own = runs.c.owner == owner

    def add(self, game: str, kind: str, title: str, plan: dict[str, Any]) -> Run:
        run = Run(new_id(), self._owner, game, kind, title, plan, {}, "running", None, time.time())
        with self._database.writing() as connection:
            connection.execute(insert(runs).values(vars(run)))
        return run

    def get(self, run_id: str) -> Run:
        for run in self._select(runs.c.id == run_id):
            return run
        raise NotFoundError("There is no such run.")

    def all(self, game: str | None = None) -> list[Run]:
        """Latest first."""
        return self._select(runs.c.game == game if game else self._own)

    def change_status(
        self, run_id: str, allowed: Sequence[Status], status: Status, error: str | None = None
    ) -> bool:
        change = update(runs).where(self._own, runs.c.id == run_id, runs.c.status.in_(allowed))
        with self._database.writing() as connection:
            return bool(connection.execute(change.values(status=status, error=error)).rowcount)

    def advance(
        self,
        run_id: str,
        state: dict[str, Any],
        entries: Sequence[tuple[EntryKind, Mapping[str, Any]]],
    ) -> bool:
        """Store a state with what led to it, all or nothing, unless the run has been stopped."""
        change = update(runs).where(self._own, runs.c.id == run_id, runs.c.status == "running")
        with self._database.writing() as connection:
            if not connection.execute(change.values(state=state)).rowcount:
                return False
            for kind in {kind for kind, _ in entries}:
                last = (
                    connection.scalar(
                        select(func.max(run_entries.c.number)).where(_of(run_id, kind))
                    )
                    or 0
                )
                new = enumerate((entry for own, entry in entries if own == kind), last + 1)
                connection.execute(
                    insert(run_entries),
                    [{"run": run_id, "kind": kind, "number": n, "entry": it} for n, it in new],
                )
        return True

    def entries(self, run_id: str, kind: EntryKind, after: int, limit: int) -> list[dict[str, Any]]:
        self.get(run_id)
        query = select(run_entries).where(
            _of(run_id, kind), run_entries.c.number > min(after, 2**62)
        )
        with self._database.reading() as connection:
            return [
                row.entry | {"number": row.number}
                for row in connection.execute(query.order_by("number").limit(limit))
            ]

    def remove(self, run_id: str) -> None:
        self.get(run_id)
        with self._database.writing() as connection:
            connection.execute(delete(run_entries).where(run_entries.c.run == run_id))
            connection.execute(delete(runs).where(runs.c.id == run_id))

    def _select(self, condition: ColumnElement[bool]) -> list[Run]:
        query = select(runs).where(self._own, condition).order_by(runs.c.created.desc())
        with self._database.reading() as connection:
            return [Run(**row._asdict()) for row in connection.execute(query)]


def _of(run_id: str, kind: str) -> ColumnElement[bool]:
    return (run_entries.c.run == run_id) & (run_entries.c.kind == kind)
