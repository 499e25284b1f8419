"""The library of games: searching, deleting, importing and exporting."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain

from flask import Blueprint, Response, render_template, request, stream_with_context
from werkzeug.exceptions import HTTPException

from search import InputError
from search.core.catalog import GAMES, all_games
from search.files.text import MAX_FILE_BYTES, decode
from search.records import record_format, write_game
from webapp.errors import Payload, StorageError
from webapp.frames import Json
from webapp.importing import import_games
from webapp.logs import note, report
from webapp.pages.common import body, game_or_404, require_file, slowly
from webapp.pages.library.listing import listing
from webapp.pages.library.searching import Search, read_search
from webapp.pages.play import cards
from webapp.runtime.threads import off_loop
from webapp.security.visitors import owner, shelf
from webapp.services import services
from webapp.storage.games import DAYS_KEPT_DELETED
from webapp.storage.shelf import Shelf
from webapp.storage.space import MEGABYTE
from webapp.storage.wanted import Wanted

blueprint = Blueprint("library", __name__)

PER_PAGE = 25
MOST_LISTED = 200
"""An import names this many faults, and as many notes. It counts the rest."""


class Deletion(Payload):
    deleted: bool


@blueprint.get("/games")
@blueprint.get("/games/")
@blueprint.get("/games/<name>")
def index(name: str | None = None) -> str:
    name = name or request.args.get("game")
    game, store = game_or_404(name) if name else None, shelf().games
    name, deleted = game.name if game else None, request.args.get("show") == "deleted"
    kinds, offered = off_loop(store.kinds), all_games()
    search = read_search([name] if name else kinds or list(GAMES), deleted)
    unindexed = sum(services().indexer.catch_up(owner(), it) for it in search.games)
    page = request.args.get("page", 1, int)
    return render_template(
        "games/library.html",
        chosen=game,
        offered=offered,
        formats={it: record_format(it).SUMMARY for it in offered},
        exportable=[offered[it] for it in kinds if it in offered],
        show="deleted" if deleted else None,
        days_kept=DAYS_KEPT_DELETED,
        search=search,
        unindexed=unindexed,
        data={"limit": _most_bytes()},
        **off_loop(_results, shelf(), name, search, deleted, page),
    )


def _results(mine: Shelf, name: str | None, search: Search, deleted: bool, page: int) -> Json:
    store, wanted = mine.games, search.wanted
    total = store.count(name, wanted, deleted)
    pages = max(1, -(-total // PER_PAGE))
    page = min(max(1, page), pages)
    is_first_page = not (deleted or search.address or page > 1)
    found = store.search(name, wanted, PER_PAGE, PER_PAGE * (page - 1), deleted)
    return {
        "found": listing(store, found, wanted.boards),
        "in_play": cards(store.with_friends(name, PER_PAGE) if is_first_page else [], mine.owner),
        "set_aside": {} if name or search.place else store.set_aside(),
        "total": total,
        "total_deleted": store.count(name, Wanted(search.plain_text), deleted=True),
        "page": page,
        "pages": pages,
    }


@blueprint.get("/games/<name>/export")
def export(name: str) -> Response:
    game = game_or_404(name).name
    texts = (
        "".join(map(write_game, it))
        for it in shelf().games.records(game, request.args.getlist("id"))
    )
    first, rest = slowly(next, texts, ""), services().slow_lane.each(owner(), texts)
    file_name = f"{game}.{record_format(game).SUFFIX}"
    headers = {"Content-Disposition": f"attachment; filename={file_name}"}
    return Response(chain([first], rest), headers=headers, mimetype="text/plain")


@blueprint.post("/api/games/<name>/import")
def import_file(name: str) -> Response:
    """Answers with a line of JSON after each batch of games that has been stored."""
    game, mine, lane = game_or_404(name).name, shelf(), services().slow_lane
    require_file()
    request.max_content_length = _most_bytes()
    upload = request.stream

    def progress() -> Iterator[Json]:
        added = faulty = noted = 0
        try:
            with services().import_slot(mine.owner):
                text = lane.call(mine.owner, partial(decode, upload.read()), "import")
                for batch in lane.each(mine.owner, import_games(game, text, mine.games), "import"):
                    added += (new := sum(it.is_new for it in batch))
                    errors = [it.error for it in batch if it.error]
                    notes = [words for it in batch for words in it.notes]
                    yield {
                        "share": batch[-1].share,
                        "added": new,
                        "known": sum(bool(it.id) for it in batch) - new,
                        "faulty": len(errors),
                        "noted": len(notes),
                        "errors": errors[: max(0, MOST_LISTED - faulty)],
                        "notes": notes[: max(0, MOST_LISTED - noted)],
                    }
                    faulty, noted = faulty + len(errors), noted + len(notes)
        except HTTPException as error:
            yield {"error": error.description}
        except (InputError, StorageError) as error:
            yield {"error": report(error, mine.owner, "import")}
        note(mine.owner, f"imported {added} games")

    return Response(
        stream_with_context(json.dumps(it) + "\n" for it in progress()),
        headers={"X-Accel-Buffering": "no"},
        mimetype="application/x-ndjson",
    )


@blueprint.patch("/api/games/<name>/<game_id>")
def set_deleted(name: str, game_id: str) -> Json:
    off_loop(shelf().games.set_deleted, game_id, body(Deletion).deleted)
    return {}


def _most_bytes() -> int:
    return int(min(MAX_FILE_BYTES, services().config.limits.upload_mb * MEGABYTE))
