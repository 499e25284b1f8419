"""Who is asking. On a shared server, a signed cookie says; otherwise it is the local user."""

import hashlib
import secrets
from datetime import timedelta

from flask import Flask, current_app, request, session
from itsdangerous import BadData, URLSafeSerializer

from search import InputError
from webapp.config import Config
from webapp.services import services
from webapp.storage.shelf import LOCAL_OWNER, Shelf

COOKIE_LIFE = timedelta(days=400)
"""The most that browsers allow. It starts again with every page."""


def use_cookies(app: Flask, config: Config, secret: str) -> None:
    app.secret_key = secret
    app.config.update(
        # Browsers ignore the port, so servers on one machine must not share a cookie's name.
        SESSION_COOKIE_NAME=f"plyglass-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=config.public_url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
    )

    @app.before_request
    def greet() -> None:
        if request.endpoint in (None, "static", "home.health"):
            return
        if "visitor" in session:
            services().messages.count(owner())
        if "visitor" not in session or not request.path.startswith("/api/"):
            become(session.get("visitor"))


def become(visitor: str | None) -> None:
    """Make this browser that visitor's or, given None, a new one's."""
    session["visitor"] = visitor or secrets.token_hex(16)
    session.permanent = True


def owner() -> str:
    if not services().config.is_shared:
        return LOCAL_OWNER
    if "visitor" not in session:
        raise InputError("This server keeps your games by a cookie. Allow cookies, and reload.")
    return str(session["visitor"])


def shelf() -> Shelf:
    """The data of whoever is asking."""
    return services().shelf(owner())


def private_key() -> str:
    """Whoever has this can become the visitor."""
    return _signer().dumps(owner())


def visitor_with(key: str) -> str:
    try:
        return str(_signer().loads(key.strip().encode(errors="replace")))
    except BadData:
        raise InputError("That private link is cut short, or is for another server.") from None


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], "private link")
