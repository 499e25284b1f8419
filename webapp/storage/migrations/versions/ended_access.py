"""Sign-outs and replaced links; no link to a deleted game; variations in the search text."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import JSON, Column, Integer, String, column, select, table, update

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table("signed_out", Column("browser", String, primary_key=True))
    op.create_table(
        "replaced_links",
        Column("owner", String, primary_key=True),
        Column("times", Integer, nullable=False),
        Column("browser", String),
    )
    op.execute(
        "DELETE FROM shares WHERE kind = 'game' AND NOT EXISTS (SELECT 1 FROM games"
        " WHERE id = shares.target AND games.owner = shares.owner AND deleted IS NULL)"
    )
    games = table("games", column("rowid"), column("line", JSON), column("search_text", String))
    connection = op.get_bind()
    for row in connection.scalars(select(games.c.rowid)).all():
        this = games.c.rowid == row
        if words := " ".join(_in_variations(connection.scalar(select(games.c.line).where(this)))):
            plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", words).casefold())
            text = games.c.search_text + f" {plain}"
            connection.execute(update(games).where(this).values(search_text=text))


def _in_variations(line: Any) -> Iterator[str]:
    for _, _, variations in line.get("notes", {}).values():
        for each in variations:
            yield from (each["comment"], *each["moves"])
            yield from (comment for _, comment, _ in each["notes"].values())
            yield from _in_variations(each)
