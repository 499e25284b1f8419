"""The opponent that the editor is about: how it searches, and the game that it is playing."""

import re

from flask import request, url_for

from search import Engine, SettingError
from search.core.game import Game
from search.core.position import P
from search.engine.settings import TOP_LEVEL, Settings
from webapp.engines import make_engine, plays_by_weights
from webapp.frames import Json
from webapp.play.setup import FIRST_LEVEL, SEATS, describe, settings_text
from webapp.storage.database import ID_PATTERN

DEPTHS = (1, 2, 4, 6, 8, 10)


def last_level(game: str) -> int:
    """The level at which this browser last chose to play."""
    level = request.cookies.get(f"level.{game}", FIRST_LEVEL, int)
    return level if 1 <= level <= TOP_LEVEL else FIRST_LEVEL


def asked_opponent(game: Game[P]) -> Engine:
    """The address gives its settings as the play page's does. The editor finds the weights."""
    names = Settings.model_fields.keys() - {"weights"}
    given = {name: it for name, it in request.args.items() if name in names}
    if given.keys() <= {"seed"}:
        given["level"] = str(last_level(game.name))
    return searcher(given, game)


def searcher(settings: dict[str, str], game: Game[P]) -> Engine:
    engine = make_engine(settings, game.name, lambda _: [])
    if not plays_by_weights(engine, game):
        raise SettingError(f"{describe(engine)} does not go by weights.")
    return engine


def searches_json(opponent: Engine) -> list[Json]:
    """The editor's menu of searches. The opponent's is in it, whatever it is."""
    usual = [
        *((f"Level {it}", f"Level {it}", {"level": str(it)}) for it in range(1, TOP_LEVEL + 1)),
        *((str(it), f"Depth {it}", {"depth": str(it)}) for it in DEPTHS),
    ]
    chosen = settings_text(opponent.settings)
    is_usual = any(settings == chosen for _, _, settings in usual)
    return [
        {"value": value, "title": title, "settings": settings, "is_chosen": settings == chosen}
        for value, title, settings in [("own", describe(opponent), chosen)] * (not is_usual) + usual
    ]


def way_back(game: Game[P]) -> Json | None:
    """The game in progress that the editor was opened from."""
    game_id, seat = request.args.get("game", ""), request.args.get("seat")
    if not (re.fullmatch(ID_PATTERN, game_id) and seat in SEATS):
        return None
    address = url_for("play.show", name=game.name, game_id=game_id)
    query = request.args.get("query")
    return {
        "id": game_id,
        "seat": SEATS.index(seat),
        "address": f"{address}?{query}" if query else address,
    }
