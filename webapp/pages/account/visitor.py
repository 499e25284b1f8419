"""A visitor's own page: the private link, what is shared, and leaving."""

from collections.abc import Callable

from flask import Blueprint, render_template, url_for

from webapp.errors import Payload
from webapp.frames import Json
from webapp.logs import note, short_name
from webapp.pages.account.sharing import Thing, thing_on
from webapp.pages.common import body, full_link, only_when_shared
from webapp.runtime.threads import P, off_loop
from webapp.security import visitors
from webapp.security.visitors import shelf
from webapp.services import services
from webapp.storage.games import StoredGame
from webapp.storage.runs import Run
from webapp.storage.space import MEGABYTE

blueprint = Blueprint("visitor", __name__)
blueprint.before_request(only_when_shared)


class Key(Payload):
    key: str


@blueprint.app_template_global()
def visitor_name() -> str:
    held = services().config.is_shared and visitors.shown_pass()
    return short_name(held.visitor) if held and services().access.admits(held) else ""


@blueprint.get("/you")
def index() -> str:
    mine = shelf()

    def shared() -> list[tuple[object, str]]:
        things = ((it, thing_on(mine, it.kind, it.game, it.target)) for it in mine.shares.all())
        return [(share, _title(thing)) for share, thing in things if thing]

    return render_template(
        "hosting/you.html",
        link=_private_link(),
        shared=off_loop(shared),
        megabytes=off_loop(mine.bytes_used) / MEGABYTE,
        most_megabytes=services().config.limits.storage_mb,
    )


@blueprint.get("/you/restore")
def restore_page() -> str:
    """The key comes after a `#`, which browsers do not send, so no log can have it."""
    has_data = off_loop(shelf().bytes_used) > 0
    return render_template("hosting/restore.html", link=_private_link(), has_data=has_data)


@blueprint.post("/api/you/restore")
def restore() -> Json:
    visitor = visitors.visitor_with(body(Key).key)
    _sign_out()
    visitors.become(visitor)
    note(visitors.owner(), "came to another browser by the private link")
    return {}


@blueprint.post("/api/you/leave")
def leave() -> Json:
    body(Payload)
    _sign_out()
    visitors.become(None)
    return {}


@blueprint.post("/api/you/link")
def replace_link() -> Json:
    body(Payload)
    held = visitors.current_pass()
    _end_access(services().access.replace_link, held.visitor, held.browser)
    note(held.visitor, "replaced the private link")
    return {"link": _private_link()}


@blueprint.delete("/api/you")
def erase() -> Json:
    mine = shelf()
    runs = off_loop(mine.runs.all)
    _end_access(services().access.erase, mine.owner)
    for run in runs:
        off_loop(services().driver.stop, run.id)
    note(mine.owner, "erased everything")
    visitors.become(None)
    return {}


def _sign_out() -> None:
    _end_access(services().access.sign_out, visitors.current_pass().browser)


def _end_access(change: Callable[P, None], *arguments: P.args, **keywords: P.kwargs) -> None:
    off_loop(change, *arguments, **keywords)
    visitors.access_ended.send(services())


def _private_link() -> str:
    return f"{full_link(url_for('visitor.restore_page'))}#{visitors.private_key()}"


def _title(thing: Thing) -> str:
    if isinstance(thing, StoredGame):
        named = " · ".join(value for _, value in thing.record.tags[:4] if value)
        return named[:120] or " ".join(thing.record.line.moves[:12]) or "A position"
    return thing.title if isinstance(thing, Run) else thing.weights.name
