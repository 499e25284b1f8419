"""Which cookies and private links have been ended.

Both are signed, and are good until something here says otherwise, so a new visitor costs no row.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from webapp.storage.database import Database
from webapp.storage.games import FRIENDS, end_discarded_links
from webapp.storage.tables import OWNED, games, replaced_links, run_entries, runs, signed_out


class Pass(NamedTuple):
    """What a cookie says."""

    visitor: str
    browser: str
    link: int = 0
    """How often the visitor's private link had been replaced when this browser came in."""


class Access:
    """Every request asks, so the answers come from memory. Only the changes block."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._signed_out = {it.browser for it in database.rows(select(signed_out))}
        replaced = database.rows(select(replaced_links))
        self._replaced = {it.owner: (it.times, it.browser) for it in replaced}

    def link_of(self, visitor: str) -> int:
        return int(self._replaced.get(visitor, (0, None))[0])

    def admits(self, held: Pass) -> bool:
        # The browser that replaced the link needs no new cookie, which could be lost on its way.
        times, replacer = self._replaced.get(held.visitor, (0, None))
        is_current = held.link >= times or held.browser == replacer
        return is_current and held.browser not in self._signed_out

    def sign_out(self, browser: str) -> None:
        with self._database.writing() as connection:
            connection.execute(insert(signed_out).prefix_with("OR IGNORE").values(browser=browser))
        self._signed_out.add(browser)

    def replace_link(self, visitor: str, browser: str) -> None:
        """End the link, and sign out every browser but this one."""
        with self._database.writing() as connection:
            times = _replace_link(connection, visitor, browser)
        self._replaced[visitor] = times, browser

    def erase(self, visitor: str) -> None:
        """Delete all of a visitor's data, end the link and sign out every browser."""
        their_runs = select(runs.c.id).where(runs.c.owner == visitor)
        with self._database.writing() as connection:
            connection.execute(delete(run_entries).where(run_entries.c.run.in_(their_runs)))
            for table in OWNED:
                connection.execute(delete(table).where(table.c.owner == visitor))
            _leave_friend_games(connection, visitor)
            times = _replace_link(connection, visitor, None)
        self._replaced[visitor] = times, None


def _leave_friend_games(connection: Connection, visitor: str) -> None:
    """The other player keeps the game."""
    for seat in (games.c.inviter, games.c.guest):
        end_discarded_links(connection, seat == visitor)
        connection.execute(update(games).where(seat == visitor).values({seat: None}))
    is_empty = games.c.inviter.is_(None) & games.c.guest.is_(None)
    connection.execute(delete(games).where(games.c.owner == FRIENDS, is_empty))


def _replace_link(connection: Connection, visitor: str, browser: str | None) -> int:
    this = replaced_links.c.owner == visitor
    times = 1 + (connection.scalar(select(replaced_links.c.times).where(this)) or 0)
    connection.execute(delete(replaced_links).where(this))
    connection.execute(insert(replaced_links).values(owner=visitor, times=times, browser=browser))
    return int(times)
