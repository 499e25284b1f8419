"""The schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import JSON, Boolean, Column, Float, Index, MetaData, String, Table

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("start", String, nullable=False),
    Column("moves", JSON, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("result", String),
    Column("updated", Float, nullable=False),
    Index("games_by_time", "updated"),
)

weight_sets = Table(
    "weight_sets",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("folded_name", String, nullable=False),
    Column("document", JSON, nullable=False),
    Column("origin", JSON, nullable=False),
    Index("weight_sets_by_name", "game", "folded_name", unique=True),
)
