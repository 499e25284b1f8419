"""Holds an owner to the limits on storage. Each stored row says how many bytes it counts for."""

import json

from sqlalchemy import Connection, bindparam, delete, func, select

from webapp.errors import LimitError, NotFoundError
from webapp.limits import NO_LIMITS, Limits
from webapp.storage.tables import games, grades, puzzle_attempts, replaced_links, runs, weight_sets

MEGABYTE = 10**6
ROW_BYTES = 200
"""About what a row's short columns and its places in the indexes take."""


def size_of(value: object) -> int:
    return ROW_BYTES + len(json.dumps(value))


_HOLDERS = (
    *(it.c.owner for it in (games, grades, puzzle_attempts, runs, weight_sets)),
    games.c.inviter,
    games.c.guest,
)
_SIZES = select(
    *(
        select(func.sum(it.table.c.size)).where(it == bindparam("owner")).scalar_subquery()
        for it in _HOLDERS
    )
)


def bytes_used(connection: Connection, owner: str) -> int:
    return sum(filter(None, connection.execute(_SIZES, {"owner": owner}).one()))


def _is_full(connection: Connection, owner: str, limits: Limits) -> bool:
    return limits is not NO_LIMITS and bytes_used(connection, owner) > limits.storage_mb * MEGABYTE


def make_room(connection: Connection, owner: str, limits: Limits) -> bool:
    """Whether the owner is within their space, once any deleted games that fill it are gone."""
    if not _is_full(connection, owner, limits):
        return True
    connection.execute(delete(games).where(games.c.owner == owner, games.c.deleted.is_not(None)))
    return not _is_full(connection, owner, limits)


def check_space(connection: Connection, owner: str, limits: Limits) -> None:
    """Call this after adding something. Its error undoes the transaction."""
    if limits is NO_LIMITS:
        return
    # Work that was under way when its owner erased everything must not leave anything behind.
    is_erased = (replaced_links.c.owner == owner) & replaced_links.c.browser.is_(None)
    if connection.scalar(select(replaced_links.c.owner).where(is_erased)):
        raise NotFoundError("Your data has been erased. Reload the page.")
    if not make_room(connection, owner, limits):
        raise LimitError(
            f"Your {limits.storage_mb} MB on this server are full. Delete some games or runs."
        )
    pages, unused, page_bytes = (
        connection.exec_driver_sql(f"PRAGMA {it}").scalar_one()
        for it in ("page_count", "freelist_count", "page_size")
    )
    if (pages - unused) * page_bytes > limits.all_storage_mb * MEGABYTE:
        raise LimitError("This server's storage is full. Tell whoever runs it.")
