"""The page that stands in for a game until the visitor has a seat."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from urllib.parse import quote

from flask import Blueprint, Response, current_app, g, render_template, request

from webapp.assets.files import StaticFiles
from webapp.logs import log
from webapp.security.door import door
from webapp.security.guards import CONTENT_POLICY
from webapp.security.visitors import is_newcomer, owner

blueprint = Blueprint("waiting", __name__)


@cache
def _contents(static: StaticFiles) -> tuple[dict[str, str], str]:
    """The files that the page holds in itself, and a policy that allows just those."""
    addresses = {
        "style": static.address("css/base.css", "css/waiting.css"),
        "theme": static.address("js/hosting/browser.js", "js/theme.js"),
        "program": static.program_address("js/fresh.js", "js/hosting/waiting.js"),
    }
    files = {name: static.text_at(it) for name, it in addresses.items()}
    digests = (b64encode(sha256(it.encode()).digest()).decode() for it in files.values())
    allowed = " ".join(f"'sha256-{it}'" for it in digests)
    policy = f"img-src data:; {CONTENT_POLICY.format(allowed)}"
    icon = quote(static.text_at(static.address("icon.svg")))
    return files | {"icon": f"data:image/svg+xml,{icon}"}, policy


def waiting_page(is_for_game: bool = True) -> Response | None:
    """None if the visitor has a seat, or can be given one."""
    if not (wait := door().admission.ask(owner())):
        return None
    log.info("the server is full, and visitors are waiting")
    told = door().tell(owner(), wait)
    files, policy = _contents(current_app.extensions["static"])
    page = render_template("hosting/waiting.html", wait=told, is_for_game=is_for_game, **files)
    return Response(page, headers={"Content-Security-Policy": policy})


def waiting_page_in_a_rush() -> Response | None:
    """In place of the front page, which would cost more and only lead to the same queue."""
    admission = door().admission
    if admission.is_rush() and (is_newcomer() or admission.is_waiting(owner())):
        return waiting_page(is_for_game=False)
    return None


@blueprint.after_app_request
def keep_seat(response: Response) -> Response:
    """A player who looks at other pages between two games has not left.

    One whose page only asks for news by itself may have.
    """
    is_news = request.path.startswith(("/api/", "/status", "/health")) and request.method == "GET"
    if not is_news and (held := g.get("shown_pass")):
        door().admission.keep(held.visitor)
    return response
