"""The front page, and the health check."""

from dataclasses import asdict
from functools import cache
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from search import Board, Engine
from search.core.game import GAMES
from webapp.frames import Json, frame
from webapp.kernels import CompilingError
from webapp.play.standing import Standing
from webapp.services import services
from webapp.storage.games import GameStore
from webapp.threads import off_loop
from webapp.visitors import shelf

blueprint = Blueprint("home", __name__)

UNFINISHED_SHOWN = 12
SAMPLE_DEPTH = 8


@blueprint.get("/")
def index() -> str:
    covers = {name: frame(Board(name, game.example)) for name, game in GAMES.items()}
    return render_template(
        "home.html", covers=covers, unfinished=off_loop(_unfinished, shelf().games)
    )


@blueprint.get("/api/sample-search")
def sample_search() -> Json:
    return off_loop(_sample_search)


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    kernels = services().kernels
    if not kernels.warmed_up.is_set():
        return {"status": "compiling"}, 503
    if kernels.has_failed:
        return {"status": "failed", "error": str(CompilingError())}, 500
    return {
        "status": "ready",
        "searches": len(services().scheduler.jobs),
        "slow_calls": len(services().slow_lane.calls),
    }


@cache
def _sample_search() -> Json:
    """It is small and interpreted, so that it need not wait for the engine to be compiled."""
    game = next(iter(GAMES.values()))
    board = Board(game.name, game.example)
    search = Engine(depth=SAMPLE_DEPTH, seed=0, compiled=False).start(board)
    search.result()
    depths = [it.to_dict() | {"tree": asdict(search.tree(it.depth))} for it in search.depths()]
    return {"game": game.name, "frame": frame(board), "depths": depths}


def _unfinished(store: GameStore) -> list[dict[str, Any]]:
    cards = []
    for stored in store.unfinished(UNFINISHED_SHOWN):
        standing = Standing.from_stored(stored)
        cards.append(
            {
                "stored": stored,
                "frame": frame(standing.board),
                "players": standing.setup.player_names(),
            }
        )
    return cards
