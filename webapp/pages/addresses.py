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
@blueprint.get("/puzzles")
@blueprint.get("/weights")
@blueprint.get("/arena/runs")
def shortened() -> ResponseReturnValue:
    page = f"{request.path}/{next(iter(GAMES))}"
    return _to({"/play": "/", "/arena/runs": "/arena"}.get(request.path, page))


@blueprint.get("/lab/<name>")
def lab(name: str) -> ResponseReturnValue:
    return _to(url_for("lab.view", name=game_or_404(name).name, view="tree"))
