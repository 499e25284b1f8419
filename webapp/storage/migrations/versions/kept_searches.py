"""The search behind each engine move. Earlier games have none."""

from alembic import op
from sqlalchemy import JSON, Column, ForeignKeyConstraint, Integer, LargeBinary, String

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "thoughts",
        Column("owner", String, primary_key=True),
        Column("game_id", String, primary_key=True),
        Column("ply", Integer, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("verdict", JSON(none_as_null=True)),
        Column("packed", LargeBinary, nullable=False),
        ForeignKeyConstraint(["game_id", "owner"], ["games.id", "games.owner"], ondelete="CASCADE"),
    )
