"""The library of games: searching, deleting, importing and exporting."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import TypeVar

from flask import Blueprint, Response, abort, render_template, request

from search import InputError
from search.records import write_game
from search.text import MAX_FILE_BYTES, decode
from webapp.errors import Payload, StorageError
from webapp.frames import Json
from webapp.importing import import_games
from webapp.pages.common import body, game_or_404, shelf
from webapp.threads import off_loop

blueprint = Blueprint("library", __name__)

T = TypeVar("T")
PER_PAGE = 25


class Deletion(Payload):
    deleted: bool


@blueprint.get("/games")
@blueprint.get("/games/")
@blueprint.get("/games/<name>")
def index(name: str | None = None) -> str:
    game = game_or_404(name) if name else None
    text, page = request.args.get("q", "")[:200], max(1, request.args.get("page", 1, int))
    found, total = off_loop(
        shelf().games.search, game.name if game else None, text, PER_PAGE, PER_PAGE * (page - 1)
    )
    pages = max(1, -(-total // PER_PAGE))
    return render_template(
        "games/library.html",
        chosen=game,
        found=found,
        total=total,
        text=text,
        page=min(page, pages),
        pages=pages,
        data={"limit": MAX_FILE_BYTES},
    )


@blueprint.get("/games/<name>/export")
def export(name: str) -> Response:
    game = game_or_404(name).name
    texts = (
        "".join(map(write_game, it))
        for it in shelf().games.records(game, request.args.getlist("id"))
    )
    first = off_loop(next, texts, "")
    file_name = f"{game}.{'pdn' if game == 'checkers' else 'txt'}"
    headers = {"Content-Disposition": f"attachment; filename={file_name}"}
    return Response(chain([first], _off_loop_each(texts)), headers=headers, mimetype="text/plain")


@blueprint.post("/api/games/<name>/import")
def import_file(name: str) -> Response:
    """Answers with a line of JSON after each batch of games that has been stored."""
    game, store = game_or_404(name).name, shelf().games
    if request.mimetype != "application/octet-stream":
        abort(415, "Send the file's bytes as application/octet-stream.")
    request.max_content_length = MAX_FILE_BYTES
    text = off_loop(decode, request.get_data())

    def progress() -> Iterator[Json]:
        try:
            for batch in import_games(game, text, store):
                yield {
                    "share": batch[-1].share,
                    "added": sum(it.is_new for it in batch),
                    "known": sum(bool(it.id) and not it.is_new for it in batch),
                    "errors": [it.error for it in batch if it.error],
                }
        except (InputError, StorageError) as error:
            yield {"error": str(error)}

    return Response(
        (json.dumps(it) + "\n" for it in _off_loop_each(progress())),
        mimetype="application/x-ndjson",
    )


@blueprint.patch("/api/games/<name>/<game_id>")
def set_deleted(name: str, game_id: str) -> Json:
    off_loop(shelf().games.set_deleted, game_id, body(Deletion).deleted)
    return {}


def _off_loop_each(items: Iterator[T]) -> Iterator[T]:
    while found := off_loop(lambda: list(islice(items, 1))):
        yield found[0]
