"""One run: watching it, steering it, and replaying its games. A shared one can only be watched."""

import io
from typing import Literal

from flask import Blueprint, request, send_file, url_for
from flask.typing import ResponseReturnValue

from search.arena.tournament import to_csv
from search.records.record import UNFINISHED, GameRecord
from webapp.arena.kinds import kind_of
from webapp.errors import NotFoundError, Payload
from webapp.frames import Json
from webapp.logs import note
from webapp.pages.common import body, game_or_404, game_page
from webapp.pages.library.review import show_record
from webapp.pages.words import result
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf, shelf_behind
from webapp.services import services
from webapp.storage.runs import Run, RunStore, Status
from webapp.storage.shares import GONE

blueprint = Blueprint("runs", __name__)

GAMES_PER_PAGE = 20
ITERATIONS_PER_ANSWER = 2000
_CHANGES: dict[str, tuple[list[Status], Status]] = {
    "pause": (["running"], "paused"),
    "resume": (["paused", "failed"], "running"),
    "cancel": (["running", "paused", "failed"], "canceled"),
}


class Action(Payload):
    action: Literal["pause", "resume", "cancel"]


def _readable(run_id: str = "", token: str = "") -> tuple[RunStore, Run]:
    """The visitor's own run with this id, or else the one that is shared by this token."""
    store = shelf().runs
    if token:
        share, theirs = shelf_behind(token)
        if share.kind != "run":
            raise NotFoundError(GONE)
        store, run_id = theirs.runs, share.target
    return store, off_loop(store.get, run_id)


def show_run(run: Run, token: str = "") -> str:
    address = url_for("sharing.show", token=token) if token else url_for("runs.page", run_id=run.id)
    data = {"address": address, "is_owner": not token}
    return game_page("arena/run.html", game_or_404(run.game), data, run=run, token=token)


@blueprint.get("/arena/runs/<run_id>")
def page(run_id: str) -> str:
    return show_run(_readable(run_id)[1])


@blueprint.get("/arena/runs/<run_id>/table.csv")
@blueprint.get("/shared/<token>/table.csv")
def download_table(**place: str) -> ResponseReturnValue:
    _, run = _readable(**place)
    if run.kind != "tournament":
        raise NotFoundError("Only a round robin has a table.")
    text = to_csv(off_loop(lambda: kind_of(run).view(run.state))["table"])
    return send_file(io.BytesIO(text.encode("utf-8-sig")), "text/csv", True, "round-robin.csv")


@blueprint.get("/arena/runs/<run_id>/games/<int(min=1):number>")
@blueprint.get("/shared/<token>/games/<int(min=1):number>")
def replay(number: int, **place: str) -> str:
    store, run = _readable(**place)
    for entry in off_loop(store.entries, run.id, "game", number - 1, 1):
        tags = dict(zip(game_or_404(run.game).players, entry["players"], strict=True))
        return show_record(GameRecord.of_moves(run.game, "", entry["moves"], entry["result"], tags))
    raise NotFoundError("This run has no such game.")


@blueprint.get("/api/arena/runs/<run_id>")
@blueprint.get("/api/shared/<token>")
def progress(**place: str) -> Json:
    """The run as it stands, with the iterations after number `after` and one page of its games."""
    store, run = _readable(**place)
    after, page = (max(0, request.args.get(name, 0, int)) for name in ("after", "page"))

    def read() -> Json:
        games = store.entries(run.id, "game", page * GAMES_PER_PAGE, GAMES_PER_PAGE)
        return kind_of(run).view(run.state) | {
            "status": run.status,
            "error": run.error,
            "iterations": store.entries(run.id, "iteration", after, ITERATIONS_PER_ANSWER),
            "page": [_listed(run.game, it) for it in games],
        }

    return off_loop(read) | {"others": max(0, services().driver.count() - 1)}


def _listed(game: str, entry: Json) -> Json:
    plies = len(entry["moves"])
    words = result(game, entry["result"], plies) + ", by forfeit" * ("forfeit" in entry)
    if entry["result"] == UNFINISHED:
        words = "Forfeited by both"
    return entry | {"moves": plies, "result": words}


@blueprint.post("/api/arena/runs/<run_id>")
def steer(run_id: str) -> Json:
    store, driver, action = shelf().runs, services().driver, body(Action).action
    run = off_loop(store.get, run_id)
    allowed, status = _CHANGES[action]
    if off_loop(store.change_status, run_id, allowed, status):
        off_loop(lambda: driver.start(run) if action == "resume" else driver.stop(run_id))
        note(run.owner, f"run {run_id} {status}")
    return {}


@blueprint.delete("/api/arena/runs/<run_id>")
def remove(run_id: str) -> Json:
    off_loop(shelf().runs.remove, run_id)
    off_loop(services().driver.stop, run_id)
    return {}
