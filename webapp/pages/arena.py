"""The arena: "Is it better?", round robins and tuning runs."""

import io
import secrets
from typing import Annotated, Any, Literal

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from search import InputError, SettingError
from search.arena.players import Player, read_description
from search.arena.tournament import to_csv, with_distinct_names
from search.evaluation.files import from_mapping
from search.evaluation.networks import SHIPPED
from search.evaluation.weights import presets
from search.games.registry import GAMES
from search.learning.training import read_history
from search.settings import Settings, read_count
from search.tuning.run import CONFIRMING_NODES, METHODS, USUAL_NODES, Tuning
from webapp.arena.kinds import KINDS, kind_of, player_json
from webapp.config import training_folder
from webapp.engines import find_weights, make_engine
from webapp.errors import NotFoundError, Payload
from webapp.frames import Json
from webapp.pages.common import body, game_json, game_or_404, shelf
from webapp.services import services
from webapp.storage.runs import Status
from webapp.threads import off_loop

blueprint = Blueprint("arena", __name__)

HYPOTHESES = (0, 30)
MOST_GAMES_TO_TELL = 4000
MOST_PLAYERS = 12
MOST_GAMES_PER_PAIRING = 2000
GAMES_PER_PAGE = 20
ITERATIONS_PER_ANSWER = 2000
_CHANGES: dict[str, tuple[list[Status], Status]] = {
    "pause": (["running"], "paused"),
    "resume": (["paused", "failed"], "running"),
    "cancel": (["running", "paused", "failed"], "canceled"),
}


class Comparison(Payload):
    weights: dict[str, Any]
    origin: dict[str, Any]


class RoundRobin(Payload):
    players: str
    games: str


class TuningForm(Payload):
    method: str
    start: str
    options: dict[str, str]
    locked: Annotated[list[str], Field(max_length=100)]
    nodes: str
    time: str = ""
    iterations: str = ""
    seed: str = ""


class Action(Payload):
    action: Literal["pause", "resume", "cancel"]


@blueprint.get("/arena")
@blueprint.get("/arena/")
def index() -> ResponseReturnValue:
    return redirect(url_for("arena.overview", name=next(iter(GAMES))))


@blueprint.get("/arena/<name>")
def overview(name: str) -> str:
    game, own = game_or_404(name), shelf()
    saved = off_loop(own.weight_sets.weights, game.name)
    sets = {
        it.name: {each.name: each.title for each in it.features()}
        for it in (*presets(game.name).values(), *saved)
    }
    return render_template(
        "arena/overview.html",
        game=game,
        methods=METHODS,
        nodes=USUAL_NODES,
        runs=off_loop(own.runs.all, game.name),
        preset_names=list(presets(game.name)),
        saved_names=[it.name for it in saved],
        data={"game": game_json(game), "features": sets},
    )


@blueprint.get("/arena/runs/<run_id>")
def run_page(run_id: str) -> str:
    run = off_loop(shelf().runs.get, run_id)
    return render_template(
        "arena/run.html",
        game=GAMES[run.game],
        run=run,
        data={"game": game_json(GAMES[run.game]), "id": run.id},
    )


@blueprint.get("/arena/runs/<run_id>/table.csv")
def table_file(run_id: str) -> ResponseReturnValue:
    run = off_loop(shelf().runs.get, run_id)
    if run.kind != "tournament":
        raise NotFoundError("Only a round robin has a table.")
    text = to_csv(off_loop(lambda: kind_of(run).view(run.state))["table"])
    return send_file(io.BytesIO(text.encode("utf-8-sig")), "text/csv", True, "round-robin.csv")


@blueprint.post("/api/arena/<name>/match")
def start_match(name: str) -> Json:
    game, message = game_or_404(name).name, body(Comparison)
    new, old = (from_mapping(it, game) for it in (message.weights, message.origin))
    if {k: v for k, v in new.values.items() if v} == {k: v for k, v in old.values.items() if v}:
        raise InputError(f"These are still the weights of “{old.name}”. Change one first.")
    players = with_distinct_names(
        [Player(it.name, {"nodes": CONFIRMING_NODES, "weights": it}) for it in (new, old)]
    )
    plan = {
        "players": [player_json(it) for it in players],
        "games": MOST_GAMES_TO_TELL,
        "sprt": HYPOTHESES,
    }
    return _start(
        game,
        "match",
        f"Is {new.name} better than {old.name}?",
        plan | {"seed": secrets.randbits(32)},
    )


@blueprint.post("/api/arena/<name>/tournament")
def start_tournament(name: str) -> Json:
    game, message, saved = game_or_404(name).name, body(RoundRobin), shelf().weight_sets.weights
    lines = [line.strip() for line in message.players.splitlines() if line.strip()]
    if len(lines) > MOST_PLAYERS:
        raise SettingError(f"A round robin here has at most {MOST_PLAYERS} players.")
    players = []
    for number, line in enumerate(lines, 1):
        try:
            fields = read_description(line)
            label = fields.pop("name", "") or line
            players.append(Player.of(label[:80], off_loop(make_engine, fields, game, saved), game))
        except InputError as error:
            raise SettingError(f"Player {number}: {error}") from None
    games = read_count("games", message.games, MOST_GAMES_PER_PAIRING)
    plan = {
        "players": [player_json(it) for it in with_distinct_names(players)],
        "games": games,
        "seed": secrets.randbits(32),
    }
    return _start(game, "tournament", f"Round robin of {len(players)} players", plan)


@blueprint.post("/api/arena/<name>/tuning")
def start_tuning(name: str) -> Json:
    game, form = game_or_404(name).name, body(TuningForm)
    limits = Settings.of(
        {
            "nodes": form.nodes,
            "time": form.time.strip() or None,
            "seed": form.seed.strip() or secrets.randbits(32),
        }
    )
    tuning = Tuning(
        form.method,
        off_loop(find_weights, form.start, game, shelf().weight_sets.weights),
        limits.seed or 0,
        form.options,
        tuple(form.locked),
        limits.nodes or USUAL_NODES,
        read_count("iterations", form.iterations, 10**6) if form.iterations.strip() else None,
        limits.time,
    )
    return _start(
        game, "tuning", f"{METHODS[tuning.method].title} from {tuning.start.name}", tuning.to_json()
    )


def _start(game: str, kind: str, title: str, plan: Json) -> Json:
    KINDS[kind](game, plan)
    run = off_loop(shelf().runs.add, game, kind, title, plan)
    off_loop(services().driver.start, run)
    return {"id": run.id, "address": url_for("arena.run_page", run_id=run.id)}


@blueprint.get("/api/arena/runs/<run_id>")
def progress(run_id: str) -> Json:
    """The run as it stands, with the iterations after number `after` and one page of its games."""
    store = shelf().runs
    after, page = (max(0, request.args.get(name, 0, int)) for name in ("after", "page"))

    def read() -> Json:
        run = store.get(run_id)
        games = store.entries(run_id, "game", page * GAMES_PER_PAGE, GAMES_PER_PAGE)
        return kind_of(run).view(run.state) | {
            "status": run.status,
            "error": run.error,
            "iterations": store.entries(run_id, "iteration", after, ITERATIONS_PER_ANSWER),
            "page": [it | {"moves": len(it["moves"])} for it in games],
        }

    return off_loop(read)


@blueprint.post("/api/arena/runs/<run_id>")
def steer(run_id: str) -> Json:
    store, driver, action = shelf().runs, services().driver, body(Action).action
    run = off_loop(store.get, run_id)
    allowed, status = _CHANGES[action]
    if off_loop(store.change_status, run_id, allowed, status):
        off_loop(lambda: driver.start(run) if action == "resume" else driver.stop(run_id))
    return {}


@blueprint.delete("/api/arena/runs/<run_id>")
def remove(run_id: str) -> Json:
    off_loop(shelf().runs.remove, run_id)
    off_loop(services().driver.stop, run_id)
    return {}


@blueprint.get("/api/arena/<name>/training")
def training(name: str) -> Json:
    """The history of the shipped network, and of each training run in the data folder."""
    game = game_or_404(name).name
    own = sorted(training_folder(services().config.data, game).glob("*/history.json"))
    files = {"Shipped": SHIPPED / f"{game}.json"} | {it.parent.name: it for it in own}
    return off_loop(
        lambda: {
            label: read_history(it)["generations"] for label, it in files.items() if it.exists()
        }
    )
