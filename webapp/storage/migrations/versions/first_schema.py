"""Games and weight sets."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, String

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("start", String, nullable=False),
        Column("moves", JSON, nullable=False),
        Column("setup", JSON, nullable=False),
        Column("paused", Boolean, nullable=False),
        Column("result", String),
        Column("updated", Float, nullable=False),
    )
    op.create_index("games_by_time", "games", ["updated"])
    op.create_table(
        "weight_sets",
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("folded_name", String, nullable=False),
        Column("document", JSON, nullable=False),
        Column("origin", JSON, nullable=False),
    )
    op.create_index("weight_sets_by_name", "weight_sets", ["game", "folded_name"], unique=True)
