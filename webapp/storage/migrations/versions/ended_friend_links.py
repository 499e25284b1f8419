"""No link to a game between friends that both have deleted."""

from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.execute(
        "DELETE FROM friend_games WHERE is_filed AND NOT EXISTS"
        " (SELECT 1 FROM games WHERE id = friend_games.id AND deleted IS NULL)"
    )
