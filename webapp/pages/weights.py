"""The evaluation editor."""

import io
from dataclasses import asdict
from pathlib import PurePath
from typing import Annotated, Any

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import Field

from search import Board, Engine, WeightError, explain
from search.engine.explanation import static_score
from search.evaluation.files import from_mapping, from_text, to_document, to_text
from search.evaluation.weights import MAX_NAME_LENGTH, find_feature, presets, read_weight
from webapp.engines import find_weights
from webapp.errors import Payload
from webapp.frames import Json, frame, legal_frames
from webapp.pages.common import body, choose, game_json, game_or_404, require_file
from webapp.storage.weight_sets import WeightSet
from webapp.threads import off_loop
from webapp.visitors import shelf

blueprint = Blueprint("weights", __name__)

DEPTHS = (1, 2, 4, 6, 8, 10)
DEFAULT_DEPTH = 4
MAX_SEARCH_NODES = 3_000_000
MAX_MOVES_PLAYED = 500


class WeighedPosition(Payload):
    start: str
    moves: Annotated[list[str], Field(max_length=MAX_MOVES_PLAYED)]
    weights: dict[str, Any]


class Explain(WeighedPosition):
    typed: dict[str, str]


class Prefer(WeighedPosition):
    depth: int


class NewSet(Payload):
    weights: dict[str, Any]
    origin: dict[str, Any]
    may_rename: bool = False
    features: dict[str, Any] = Field(default_factory=dict)
    values: dict[str, Any] = Field(default_factory=dict)


class Change(Payload):
    name: str | None = None
    weights: dict[str, Any] = Field(default_factory=dict)
    features: dict[str, Any] = Field(default_factory=dict)


@blueprint.get("/weights/<name>")
def editor(name: str) -> str:
    game = game_or_404(name)
    saved = off_loop(shelf().weight_sets.all, game.name)
    weights = find_weights(
        request.args.get("weights", "default"), game.name, lambda _: [it.weights for it in saved]
    )
    shown = next((it for it in saved if it.weights == weights), WeightSet("", weights, weights))
    start = Board(game.name, request.args.get("position", game.example)).start
    return render_template(
        "weights.html",
        game=game,
        shown=shown,
        preset_names=list(presets(game.name)),
        saved_names=[it.weights.name for it in saved],
        depths=DEPTHS,
        default_depth=DEFAULT_DEPTH,
        data={"game": game_json(game), "set": _set_json(shown), "start": start},
    )


@blueprint.get("/weights/<name>/file")
def export(name: str) -> ResponseReturnValue:
    game, saved = game_or_404(name).name, shelf().weight_sets.weights
    weights = off_loop(find_weights, request.args.get("weights", "default"), game, saved)
    contents = io.BytesIO(to_text(weights).encode())
    return send_file(contents, "application/json", True, download_name=f"{weights.name}.json")


@blueprint.post("/api/weights/<name>/explain")
def explain_position(name: str) -> Json:
    """Score a position. A typed weight that is wrong is reported, and the old one stays."""
    game, message = game_or_404(name), body(Explain)
    board = off_loop(Board.replay, game.name, message.start, message.moves)
    old = from_mapping(message.weights, game.name)
    values, errors = dict(old.values), {}
    for key, text in message.typed.items():
        feature = find_feature(values, key)
        try:
            values[feature] = read_weight(feature, text)
        except WeightError as error:
            errors[feature] = str(error)
    weights = old.changed(values)
    total = static_score(board, weights)
    return {
        "weights": to_document(weights),
        "errors": errors,
        "start": board.start,
        "moves": board.moves,
        "frame": frame(board),
        "legal": legal_frames(board),
        "terms": [asdict(term) for term in explain(board, weights)],
        "total": total,
        "chance": weights.chance(total),
    }


@blueprint.post("/api/weights/<name>/prefer")
def preferred_move(name: str) -> Json:
    game, message = game_or_404(name).name, body(Prefer)
    board = off_loop(Board.replay, game, message.start, message.moves)
    engine = Engine(depth=message.depth, nodes=MAX_SEARCH_NODES, weights=message.weights)
    if board.outcome:
        return {"info": None}
    return {"info": choose(engine, board).to_dict()}


@blueprint.post("/api/weights/<name>/sets")
def create(name: str) -> ResponseReturnValue:
    game, message = game_or_404(name).name, body(NewSet)
    weights, origin = from_mapping(message.weights, game), from_mapping(message.origin, game)
    weights = weights.repainted(message.features).changed(message.values)
    return _set_json(off_loop(shelf().weight_sets.add, weights, origin, message.may_rename)), 201


@blueprint.post("/api/weights/<name>/import")
def import_file(name: str) -> ResponseReturnValue:
    require_file()
    file_name = PurePath(request.args.get("name", "")).stem[:MAX_NAME_LENGTH].strip()
    weights = from_text(request.get_data(), game_or_404(name).name, file_name or "Imported")
    return _set_json(off_loop(shelf().weight_sets.add, weights, weights, True)), 201


@blueprint.patch("/api/weights/<name>/sets/<set_id>")
def change(name: str, set_id: str) -> Json:
    game, message = game_or_404(name).name, body(Change)
    return _set_json(
        off_loop(
            shelf().weight_sets.change,
            game,
            set_id,
            message.name,
            message.weights,
            message.features,
        )
    )


@blueprint.delete("/api/weights/<name>/sets/<set_id>")
def remove(name: str, set_id: str) -> Json:
    off_loop(shelf().weight_sets.remove, game_or_404(name).name, set_id)
    return {}


def _set_json(saved: WeightSet) -> Json:
    return {
        "id": saved.id,
        "weights": to_document(saved.weights),
        "origin": to_document(saved.origin),
    }
