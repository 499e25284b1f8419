"""Stored reviews, attempts at puzzles, and games between two visitors."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, ForeignKeyConstraint, Integer, String

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "grades",
        Column("owner", String, primary_key=True),
        Column("game_id", String, primary_key=True),
        Column("ply", Integer, primary_key=True),
        Column("key", String, nullable=False),
        Column("label", String),
        Column("grade", JSON, nullable=False),
        Column("size", Integer, nullable=False),
        ForeignKeyConstraint(["game_id", "owner"], ["games.id", "games.owner"], ondelete="CASCADE"),
    )
    op.create_index("grades_by_size", "grades", ["owner", "size"])
    op.create_table(
        "puzzle_attempts",
        Column("owner", String, primary_key=True),
        Column("game", String, primary_key=True),
        Column("puzzle", String, primary_key=True),
        Column("attempt", JSON, nullable=False),
        Column("size", Integer, nullable=False),
    )
    op.create_table(
        "friend_games",
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("inviter", String),
        Column("guest", String),
        Column("state", JSON, nullable=False),
        Column("is_filed", Boolean, nullable=False),
        Column("updated", Float, nullable=False),
        Column("expires", Float),
        Column("size", Integer, nullable=False),
    )
    op.create_index("friend_games_by_inviter", "friend_games", ["inviter", "size"])
    op.create_index("friend_games_by_guest", "friend_games", ["guest", "size"])
    op.create_index("friend_games_by_expiry", "friend_games", ["expires"])
