"""The link to a finished game between friends lasts while either keeps their copy."""

from sqlalchemy import ColumnElement, Connection, delete, select

from webapp.storage.tables import friend_games, games


def end_discarded_links(connection: Connection, among: ColumnElement[bool]) -> None:
    """A deleted copy can come back, and a link that has ended must not come with it."""
    kept = select(games.c.id).where(games.c.id == friend_games.c.id, games.c.deleted.is_(None))
    connection.execute(delete(friend_games).where(among, friend_games.c.is_filed, ~kept.exists()))
