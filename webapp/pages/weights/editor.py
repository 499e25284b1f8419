"""The evaluation editor."""

import io
import json
from dataclasses import asdict, replace
from pathlib import PurePath
from typing import Annotated, Any

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import Field

from search import Board, Engine, WeightError, Weights, explain
from search.coach.scores import lead
from search.core.errors import quoted
from search.core.game import Game
from search.core.position import MAX_MOVES
from search.engine.explanation import Term, static_score
from search.engine.info import Candidate
from search.evaluation.files import from_mapping, from_text, to_document, to_text
from search.evaluation.user_features import are_compiled
from search.evaluation.weights import MAX_NAME_LENGTH, find_feature, presets, read_weight
from webapp.engines import EDITED, find_weights, is_learned, offered_levels, own_weights
from webapp.errors import NotFoundError, Payload
from webapp.frames import Json, frame, legal_frames
from webapp.pages.common import body, choose, game_or_404, game_page, require_file, user_files
from webapp.pages.weights.opponent import asked_opponent, searcher, searches_json, way_back
from webapp.pages.weights.user_features import (
    broken_with_features,
    readings,
    with_offered,
    without_idle,
)
from webapp.pages.words import set_title, worth
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf
from webapp.storage.weight_sets import WeightSet

blueprint = Blueprint("weights", __name__)
blueprint.add_app_template_global(set_title)

MAX_SEARCH_NODES = 3_000_000
MAX_INTERPRETED_NODES = 50_000
"""With users' features, which are counted in Python."""
MAX_MOVES_PLAYED = 500


class WeighedPosition(Payload):
    start: str
    moves: Annotated[list[str], Field(max_length=MAX_MOVES_PLAYED)]
    weights: dict[str, Any]


class Explain(WeighedPosition):
    typed: dict[str, str]


class Prefer(WeighedPosition):
    depth: int | None = None
    settings: dict[str, str] = Field(default_factory=dict)
    """Those of the search, apart from its weights."""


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


def weighted_game(name: str) -> Game[Any]:
    if not (game := game_or_404(name)).is_builtin:
        raise NotFoundError(
            f"{game.title} has no weights. To judge its positions, put evaluate(board) in its file."
        )
    return game


@blueprint.get("/weights/<name>")
def editor(name: str) -> str:
    game = weighted_game(name)
    saved, opponent = off_loop(shelf().weight_sets.all, game.name), asked_opponent(game)
    yours = [it.weights for it in saved]
    levels = offered_levels(game.name, yours)
    listed = [*presets(game.name).values(), *levels, *yours]
    weights, notice = _asked_weights(game.name, saved, own_weights(opponent, game.name))
    unsaved = WeightSet("", weights, _origin_of(weights, listed))
    shown = _as_shown(next((it for it in saved if it.weights == weights), unsaved))
    # A game keeps its own copy of its weights, which may differ from the set of that name.
    is_listed = weights in listed
    data = {
        "set": _set_json(shown),
        "start": Board(game.name, request.args.get("position", game.example)).start,
        "reference": weights.name if is_listed else json.dumps(to_document(weights)),
        "searches": searches_json(opponent),
        "from_game": way_back(game),
    }
    learned = [it for it in presets(game.name).values() if is_learned(game.name, it.name)]
    return game_page(
        "weights.html",
        game,
        data,
        shown=shown,
        notice=notice,
        is_listed=is_listed,
        is_learned=not shown.id and any(it.values == weights.values for it in learned),
        level_names=[it.name for it in levels],
        preset_names=list(presets(game.name)),
        saved_names=[it.name for it in yours],
        with_features=[it for it in user_files() if it.features],
        broken=broken_with_features(user_files()),
    )


def _asked_weights(game: str, saved: list[WeightSet], usual: Weights) -> tuple[Weights, str]:
    """With a notice if they are not those asked for.

    The page adds a saved set's id to its address, so Back finds the set even under a new name.
    """
    name, set_id = request.args.get("weights"), request.args.get("set")
    if set_id:
        found = next((it.weights for it in saved if it.id == set_id), None)
        if found:
            return found, ""
    if name is None:
        return usual, ""
    try:
        return find_weights(name, game, lambda _: [it.weights for it in saved]), ""
    except WeightError:
        if not set_id:
            raise
        return usual, f"You no longer have a set called {quoted(name)}."


def _origin_of(weights: Weights, listed: list[Weights]) -> Weights:
    """For unsaved weights: the set that their name says they were edited from."""
    for it in listed:
        has_same_features = (it.painted, it.user_features) == (
            weights.painted,
            weights.user_features,
        )
        if weights.name == it.name + EDITED and has_same_features:
            return it
    return weights


@blueprint.get("/weights/<name>/file")
def export(name: str) -> ResponseReturnValue:
    game, saved = weighted_game(name).name, shelf().weight_sets.weights
    weights = off_loop(find_weights, request.args.get("weights", "default"), game, saved)
    contents = io.BytesIO(to_text(weights).encode())
    return send_file(contents, "application/json", True, download_name=f"{weights.name}.json")


@blueprint.post("/api/weights/<name>/explain")
def explain_position(name: str) -> Json:
    """Score a position. A typed weight that is wrong is reported, and the old one stays."""
    game, message = weighted_game(name), body(Explain)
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
    counted, faults = readings(board, weights)
    built_in = weights.repainted(dict.fromkeys(weights.user_features))
    user_terms = [
        Term(it, value, weights.values[it], value * round(100 * weights.values[it]) / 100, [], [])
        for it, value in counted.items()
    ]
    total = round(static_score(board, built_in) + sum(it.contribution for it in user_terms), 2)
    is_known = not faults.keys() & weights.used_user_features()
    has_lead = is_known and not board.outcome
    return {
        "weights": to_document(weights),
        "errors": errors,
        "start": board.start,
        "moves": board.moves,
        "frame": frame(board),
        "legal": legal_frames(board),
        "terms": [asdict(term) for term in (*explain(board, built_in), *user_terms)],
        "faults": faults,
        # They change when a file with features is saved, and so a search's answer may.
        "versions": [it.version for it in user_files() if it.features],
        "total": total if is_known else None,
        "lead": str(off_loop(lead, game.name, total, weights)) if has_lead else "",
    }


@blueprint.post("/api/weights/<name>/prefer")
def preferred_move(name: str) -> Json:
    """Every legal move, best first, with what it is worth in words."""
    game, message = weighted_game(name), body(Prefer)
    board = off_loop(Board.replay, game.name, message.start, message.moves)
    weights = from_mapping(message.weights, game.name)
    depth = {} if message.depth is None else {"depth": str(message.depth)}
    engine = _ranker(searcher(message.settings | depth, game), weights)
    if board.outcome:
        return {"info": None, "worths": []}
    info = choose(engine, board)
    worths = off_loop(lambda: [_worth(it, weights) for it in info.candidates])
    return {"info": info.to_dict(), "worths": worths, "depth": engine.settings.depth}


def _ranker(opponent: Engine, weights: Weights) -> Engine:
    """The opponent's search, kept short. Unless it is a level's, it scores every move."""
    settings = opponent.settings_for(weights.game)
    is_interpreted = not are_compiled(list(weights.used_user_features().values()))
    most = MAX_INTERPRETED_NODES if is_interpreted else MAX_SEARCH_NODES
    is_level = opponent.settings.given().keys() <= {"level", "seed"} and opponent.settings.level
    nodes = settings.nodes if is_level and not is_interpreted else min(settings.nodes or most, most)
    lines = settings.exact_lines if opponent.settings.level else MAX_MOVES
    limits = {"nodes": nodes, "time": settings.seconds, "lines": lines}
    return Engine(**{"seed": 0} | settings.given() | limits | {"weights": weights})


def _worth(move: Candidate, weights: Weights) -> str:
    """The top level only shows that most moves are no better than its first few."""
    is_known = move.bound != "upper" and (move.proven or move.score is not None)
    return worth(weights.game, move, weights) if is_known else "no better"


@blueprint.post("/api/weights/<name>/sets")
def create(name: str) -> ResponseReturnValue:
    game, message = weighted_game(name).name, body(NewSet)
    weights, origin = from_mapping(message.weights, game), from_mapping(message.origin, game)
    weights = weights.repainted(message.features).changed(message.values)
    sets = without_idle(weights, user_files()), without_idle(origin, user_files())
    return _set_json(_as_shown(off_loop(shelf().weight_sets.add, *sets, message.may_rename))), 201


@blueprint.post("/api/weights/<name>/import")
def import_file(name: str) -> ResponseReturnValue:
    require_file()
    file_name = PurePath(request.args.get("name", "")).stem[:MAX_NAME_LENGTH].strip()
    weights = from_text(request.get_data(), weighted_game(name).name, file_name or "Imported")
    return _set_json(off_loop(shelf().weight_sets.add, weights, weights, True)), 201


@blueprint.patch("/api/weights/<name>/sets/<set_id>")
def change(name: str, set_id: str) -> Json:
    game, message, files = weighted_game(name).name, body(Change), user_files()

    def edit(old: Weights) -> Weights:
        # An offered feature joins the set when it is first given a weight.
        offered = with_offered(old, files).user_features
        unheld = offered.keys() - old.user_features
        features = message.features | {it: offered[it] for it in message.weights if it in unheld}
        return without_idle(old.repainted(features).changed(message.weights, message.name), files)

    return _set_json(_as_shown(off_loop(shelf().weight_sets.change, game, set_id, edit)))


@blueprint.delete("/api/weights/<name>/sets/<set_id>")
def remove(name: str, set_id: str) -> Json:
    off_loop(shelf().weight_sets.remove, weighted_game(name).name, set_id)
    return {}


def _as_shown(saved: WeightSet) -> WeightSet:
    return replace(saved, weights=with_offered(saved.weights, user_files()))


def _set_json(saved: WeightSet) -> Json:
    return {
        "id": saved.id,
        "weights": to_document(saved.weights),
        "origin": to_document(saved.origin),
    }
