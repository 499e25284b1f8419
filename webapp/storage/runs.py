"""Stored matches, tournaments and tuning runs, with their games and iterations."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, literal, select, true, update

from webapp.errors import LimitError, NotFoundError
from webapp.frames import Json
from webapp.storage.database import Condition, Database, Store, new_id
from webapp.storage.space import check_space, size_of
from webapp.storage.tables import run_entries, runs

Status = Literal["running", "paused", "finished", "canceled", "failed"]
EntryKind = Literal["game", "iteration"]
Entries = list[tuple[EntryKind, Json]]


@dataclass(frozen=True)
class Run:
    id: str
    owner: str
    game: str
    kind: str
    title: str
    plan: Json
    size: int
    state: Json = field(default_factory=dict)
    status: Status = "running"
    error: str | None = None
    created: float = field(default_factory=time.time)


def running_everywhere(database: Database) -> list[Run]:
    return _runs_where(database, runs.c.status == "running")


def _runs_where(database: Database, *conditions: Condition) -> list[Run]:
    query = select(runs).where(*conditions).order_by(runs.c.created.desc())
    return [Run(**row._asdict()) for row in database.rows(query)]


class RunStore(Store):
    table = runs

    def add(self, game: str, kind: str, title: str, plan: Json) -> Run:
        run = Run(new_id(), self._owner, game, kind, title, plan, size_of(plan))
        with self._database.writing() as connection:
            connection.execute(insert(runs).values(vars(run)))
            self._check_running(connection)
            check_space(connection, self._owner, self._limits)
        return run

    def copy(self, shared_id: str) -> str:
        """Copy a run that someone has shared, and give the copy's id. It does not go on unasked."""
        copy_id, entry = new_id(), run_entries.c
        with self._database.writing() as connection:
            if not (row := connection.execute(select(runs).where(runs.c.id == shared_id)).first()):
                raise NotFoundError("There is no such run.")
            status: Status = "paused" if row.status == "running" else row.status
            copy = replace(Run(**row._asdict()), id=copy_id, owner=self._owner, status=status)
            connection.execute(insert(runs).values(vars(copy) | {"created": time.time()}))
            check_space(connection, self._owner, self._limits)
            theirs = select(literal(copy_id), entry.kind, entry.number, entry.entry)
            connection.execute(
                insert(run_entries).from_select(list(entry), theirs.where(entry.run == shared_id))
            )
        return copy_id

    def get(self, run_id: str) -> Run:
        for run in _runs_where(self._database, self._owned, runs.c.id == run_id):
            return run
        raise NotFoundError("There is no such run.")

    def all(self, game: str | None = None) -> list[Run]:
        """Latest first."""
        return _runs_where(self._database, self._owned, runs.c.game == game if game else true())

    def change_status(
        self, run_id: str, allowed: Sequence[Status], status: Status, error: str | None = None
    ) -> bool:
        change = update(runs).where(self._owned, runs.c.id == run_id, runs.c.status.in_(allowed))
        with self._database.writing() as connection:
            is_changed = connection.execute(change.values(status=status, error=error)).rowcount > 0
            if is_changed and status == "running":
                self._check_running(connection)
        return is_changed

    def advance(self, run_id: str, state: Json, entries: Entries) -> bool:
        """Store a state with what led to it, all or nothing, unless the run has been stopped."""
        change = update(runs).where(self._owned, runs.c.id == run_id, runs.c.status == "running")
        with self._database.writing() as connection:
            size = runs.c.size + size_of(entries)
            if not connection.execute(change.values(state=state, size=size)).rowcount:
                return False
            check_space(connection, self._owner, self._limits)
            for kind in {kind for kind, _ in entries}:
                last = connection.scalar(
                    select(func.max(run_entries.c.number)).where(_of(run_id, kind))
                )
                new = enumerate((entry for of, entry in entries if of == kind), (last or 0) + 1)
                connection.execute(
                    insert(run_entries),
                    [{"run": run_id, "kind": kind, "number": n, "entry": it} for n, it in new],
                )
        return True

    def entries(self, run_id: str, kind: EntryKind, after: int, limit: int) -> list[Json]:
        self.get(run_id)
        is_later = run_entries.c.number > min(after, 2**62)
        query = select(run_entries).where(_of(run_id, kind), is_later).order_by("number")
        return [it.entry | {"number": it.number} for it in self._database.rows(query.limit(limit))]

    def remove(self, run_id: str) -> None:
        self.get(run_id)
        with self._database.writing() as connection:
            connection.execute(delete(run_entries).where(run_entries.c.run == run_id))
            connection.execute(delete(runs).where(runs.c.id == run_id))

    def _check_running(self, connection: Connection) -> None:
        owners = connection.scalars(select(runs.c.owner).where(runs.c.status == "running")).all()
        if owners.count(self._owner) > self._limits.runs:
            raise LimitError(
                f"You have all the runs going that you may ({self._limits.runs}). "
                "Open one and pause it, or let it finish."
            )
        if len(owners) > self._limits.all_runs:
            raise LimitError("This server has as many runs going as it can. Try again soon.")


def _of(run_id: str, kind: str) -> Condition:
    return (run_entries.c.run == run_id) & (run_entries.c.kind == kind)
