"""The play page. The game itself runs over the socket."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from search.algorithms.registry import ALGORITHMS, BEST, TECHNIQUES, MonteCarlo
from search.coach.advice import random_opening
from search.engine.settings import TOP_LEVEL, Settings
from search.evaluation.weights import presets
from webapp.errors import NotFoundError, Nothing
from webapp.pages.common import body, choose_from_thread, game_json, game_or_404, query_text, slowly
from webapp.play.lobby import load_standing
from webapp.play.setup import FIRST_LEVEL, read_query, write_query
from webapp.play.visit import Query
from webapp.storage.database import ID_PATTERN, new_id
from webapp.threads import off_loop
from webapp.visitors import shelf

blueprint = Blueprint("play", __name__)


@blueprint.get("/play/<name>")
def new(name: str) -> ResponseReturnValue:
    return redirect(_new_address(name, query_text()))


@blueprint.post("/api/play/<name>")
def check_new(name: str) -> ResponseReturnValue:
    """Like `new`, for a form that must stay filled in when something in it is wrong."""
    return {"address": _new_address(name, body(Query).query)}


@blueprint.get("/play/<name>/<game_id>")
def show(name: str, game_id: str) -> str:
    game = game_or_404(name)
    if not re.fullmatch(ID_PATTERN, game_id):
        raise NotFoundError("There is no such game.")
    off_loop(load_standing, shelf(), game.name, game_id, query_text())
    saved = off_loop(shelf().weight_sets.weights, game.name)
    algorithms = {
        name: {
            "title": it.title,
            "settings": sorted(it.settings),
            "is_textbook": it.is_textbook,
            "is_monte_carlo": isinstance(it, MonteCarlo),
        }
        for name, it in ALGORITHMS.items()
    }
    usual = Settings.model_fields["algorithm"].default
    return render_template(
        "play.html",
        game=game,
        data={"game": game_json(game), "id": game_id, "algorithms": algorithms, "usual": usual},
        analyst=BEST.name,
        settings=Settings.model_fields,
        rarely_used={"stable", "seed", "noise", "lines", "threads", "table_size", *TECHNIQUES},
        preset_names=list(presets(game.name)),
        saved_names=[weights.name for weights in saved],
    )


def _new_address(name: str, query: str) -> str:
    game = game_or_404(name).name
    board, setup = off_loop(read_query, game, query, shelf().weight_sets.weights, _own_level(game))
    return f"{url_for('play.show', name=game, game_id=new_id())}?{write_query(board, setup)}"


def _own_level(game: str) -> int:
    """The level at which this browser last chose to play."""
    level = request.cookies.get(f"level.{game}", FIRST_LEVEL, int)
    return level if 1 <= level <= TOP_LEVEL else FIRST_LEVEL


@blueprint.post("/api/play/<name>/opening")
def opening(name: str) -> ResponseReturnValue:
    body(Nothing)
    return {"moves": slowly(random_opening, game_or_404(name).name, choose_from_thread)}
