"""Addresses that people shorten or type by hand. Each leads to the page that was meant."""

from urllib.parse import quote

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from search.core.catalog import GAMES
from webapp.pages.common import game_or_404, query_text

blueprint = Blueprint("addresses", __name__)


def _to(path: str) -> ResponseReturnValue:
    return redirect(f"{path}?{query_text()}" if request.query_string else path)


@blueprint.before_app_request
def without_last_slash() -> ResponseReturnValue | None:
    path = request.path.rstrip("/")
    is_unknown = request.method == "GET" and not request.url_rule and path != request.path
    return _to(quote(path)) if is_unknown and current_app.url_map.bind("").test(path) else None


@blueprint.get("/play")
def play() -> ResponseReturnValue:
    return _to(url_for("home.index"))


@blueprint.get("/puzzles")
def puzzles() -> ResponseReturnValue:
    return _to(url_for("puzzles.index", name=next(iter(GAMES))))


@blueprint.get("/weights")
def weights() -> ResponseReturnValue:
    return _to(url_for("weights.editor", name=next(iter(GAMES))))


@blueprint.get("/arena/runs")
def runs() -> ResponseReturnValue:
    return _to(url_for("arena.index"))


@blueprint.get("/lab/<name>")
def lab(name: str) -> ResponseReturnValue:
    return _to(url_for("lab.view", name=game_or_404(name).name, view="tree"))
