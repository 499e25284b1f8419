"""Games between friends move into `games`, and a game in play says what each player is."""

import json
import re
from typing import Any

from alembic import op
from sqlalchemy import Column, Float, String, text

revision = "6"
down_revision = "5"

Json = dict[str, Any]

KINDS = {
    "first": ["owner", "engine"],
    "second": ["engine", "owner"],
    "both": ["person", "person"],
    "none": ["engine", "engine"],
}
# A finished game takes its result from a copy, of which the last migration left at least one.
MOVE_IN = """INSERT INTO games (id, owner, game, start, line, tags, result, play, fingerprint,
        search_text, updated, size, inviter, guest, expires)
    SELECT id, 'friends', game, :start, :line, '[]',
        CASE WHEN is_filed THEN (SELECT result FROM games WHERE id = :id) ELSE '*' END,
        :play, '', '', updated, size, inviter, guest, expires
    FROM friend_games WHERE id = :id"""


def upgrade() -> None:
    for name, kind, index in (
        ("inviter", String, ("games_by_inviter", "games", ["inviter", "size"])),
        ("guest", String, ("games_by_guest", "games", ["guest", "size"])),
        ("expires", Float, ("games_by_expiry", "games", ["expires"])),
    ):
        op.add_column("games", Column(name, kind))
        op.create_index(*index, sqlite_where=text(f"{name} IS NOT NULL"))
    run = op.get_bind().exec_driver_sql
    for (row,) in run("SELECT rowid FROM games WHERE play IS NOT NULL").all():
        start, *rest = run(
            "SELECT start, line, tags, play FROM games WHERE rowid = ?", (row,)
        ).one()
        play = _owners_play(start, *map(json.loads, rest))
        run("UPDATE games SET play = ? WHERE rowid = ?", (json.dumps(play), row))
    for game_id, state in run("SELECT id, state FROM friend_games").all():
        run(MOVE_IN, {"id": game_id, **_friends_columns(json.loads(state))})
    op.drop_table("friend_games")


def _owners_play(start: str, line: Json, tags: list[list[str]], play: Json) -> Json:
    """Until now only the names said who had played. The first tag is the date."""
    setup, names = play.pop("setup"), [*(value for _, value in tags[1:3]), "", ""][:2]
    if "movers" not in play:
        # The first release had only games whose sides take turns.
        first = start.startswith("W") if ":" in start else len(start)
        turns = [(first + ply) % 2 for ply in range(len(line["moves"]))]
        play["movers"] = [(seat, names[seat]) for seat in turns]
    movers: list[tuple[str, str, int | None]]
    if "seat" in play:
        seat, level = play["seat"], None
        kinds = ["owner" if it == seat else "friend" for it in (0, 1)]
        names[seat] = "" if names[seat] == "You" else names[seat]
        seats = list(map(_seat, kinds, [None, None], names))
        movers = [(kinds[it], names[it], None) for it, _ in play["movers"]]
    else:
        seat = names.index("You") if names.count("You") == 1 else None
        is_whole = len(play["movers"]) == len(line["moves"]) and "owner" in KINDS[setup["side"]]
        level = _player(names[1 - seat])[2] if seat is not None and is_whole else None
        seats = list(map(_seat, KINDS[setup["side"]], setup["engines"], ["", ""]))
        movers = [_player(name) for _, name in play["movers"]]
    return play | {"seats": seats, "movers": movers, "seat": seat, "level": level}


def _friends_columns(state: Json) -> Json:
    start, given, played = (state.pop(it) for it in ("start", "given", "played"))
    seats = [_seat("friend", None, name) for name in state.pop("names")]
    movers = [["friend", "", None]] * len(played)
    play = state | {"seats": seats, "movers": movers, "seat": None, "level": None}
    return {"start": start, "line": json.dumps({"moves": given + played}), "play": json.dumps(play)}


def _seat(kind: str, engine: Json | None, name: str) -> Json:
    return {"kind": kind, "engine": engine, "name": name}


def _player(name: str) -> tuple[str, str, int | None]:
    if name in ("You", "Person"):
        return "owner" if name == "You" else "person", "", None
    level = re.fullmatch("Level ([0-9]+)", name)
    return "engine", name, int(level[1]) if level else None
