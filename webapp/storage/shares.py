"""Read-only links to a game, a weight set or a run."""

import secrets
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import delete, insert, select

from webapp.errors import NotFoundError
from webapp.storage.database import Database, Store
from webapp.storage.tables import shares

ShareKind = Literal["game", "weights", "run"]
GONE = "This link leads nowhere. It may be cut short, or its owner has stopped sharing."


@dataclass(frozen=True)
class Share:
    token: str
    owner: str
    kind: ShareKind
    game: str
    target: str


def find_share(database: Database, token: str) -> Share:
    for row in database.rows(select(shares).where(shares.c.token == token)):
        return Share(**row._asdict())
    raise NotFoundError(GONE)


class ShareStore(Store):
    table = shares

    def add(self, kind: ShareKind, game: str, target: str) -> Share:
        """Sharing a thing again gives the same link."""
        known = select(shares.c.token).where(
            self._owned, shares.c.kind == kind, shares.c.target == target
        )
        with self._database.writing() as connection:
            token = connection.scalar(known)
            share = Share(token or secrets.token_hex(16), self._owner, kind, game, target)
            if not token:
                connection.execute(insert(shares).values(vars(share)))
        return share

    def all(self) -> list[Share]:
        rows = self._database.rows(select(shares).where(self._owned))
        return [Share(**it._asdict()) for it in rows]

    def remove(self, token: str) -> None:
        removal = delete(shares).where(self._owned, shares.c.token == token)
        with self._database.writing() as connection:
            if not connection.execute(removal).rowcount:
                raise NotFoundError("You share nothing by that link.")
