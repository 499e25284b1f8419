"""Games, weight sets, runs with their games and iterations, shared links and the cookie key."""

from alembic import op
from sqlalchemy import JSON, Column, Float, Index, Integer, String

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("owner", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("start", String, nullable=False),
        Column("line", JSON, nullable=False),
        Column("tags", JSON, nullable=False),
        Column("result", String, nullable=False),
        Column("play", JSON(none_as_null=True)),
        Column("fingerprint", String, nullable=False),
        Column("search_text", String, nullable=False),
        Column("updated", Float, nullable=False),
        Column("deleted", Float),
        Column("size", Integer, nullable=False),
        Index("games_by_time", "owner", "deleted", "updated"),
        Index("games_by_fingerprint", "owner", "fingerprint"),
        Index("games_by_size", "owner", "size"),
    )
    op.create_table(
        "weight_sets",
        Column("id", String, primary_key=True),
        Column("owner", String, nullable=False),
        Column("game", String, nullable=False),
        Column("folded_name", String, nullable=False),
        Column("document", JSON, nullable=False),
        Column("origin", JSON, nullable=False),
        Column("size", Integer, nullable=False),
        Index("weight_sets_by_name", "owner", "game", "folded_name", unique=True),
    )
    op.create_table(
        "runs",
        Column("id", String, primary_key=True),
        Column("owner", String, nullable=False),
        Column("game", String, nullable=False),
        Column("kind", String, nullable=False),
        Column("title", String, nullable=False),
        Column("plan", JSON, nullable=False),
        Column("state", JSON, nullable=False),
        Column("status", String, nullable=False),
        Column("error", String),
        Column("created", Float, nullable=False),
        Column("size", Integer, nullable=False),
        Index("runs_by_time", "owner", "created"),
    )
    op.create_table(
        "run_entries",
        Column("run", String, primary_key=True),
        Column("kind", String, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("entry", JSON, nullable=False),
    )
    op.create_table(
        "shares",
        Column("token", String, primary_key=True),
        Column("owner", String, nullable=False),
        Column("kind", String, nullable=False),
        Column("game", String, nullable=False),
        Column("target", String, nullable=False),
        Index("shares_by_target", "owner", "kind", "target", unique=True),
    )
    op.create_table("signing_keys", Column("key", String, primary_key=True))
