"""Puts the app together."""

import mimetypes
from pathlib import Path

from flask import Flask, Response
from flask_socketio import SocketIO

from search.games.registry import GAMES
from webapp.config import MAX_MESSAGE_BYTES, Config
from webapp.guards import SECURITY_HEADERS, SameSiteOnly
from webapp.pages import (
    arena,
    failures,
    home,
    lab_exercises,
    lab_games,
    library,
    play,
    review,
    weights,
)
from webapp.play.sockets import register_play_events
from webapp.services import Services


def _asset_root() -> Path:
    """A wheel has `templates` and `static` inside this package, and a checkout beside it."""
    package = Path(__file__).parent
    return package if (package / "templates").is_dir() else package.parent


def create_app(config: Config) -> Flask:
    # Some Windows machines map .js to text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, root_path=str(_asset_root()))
    app.config["MAX_CONTENT_LENGTH"] = MAX_MESSAGE_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.globals["games"] = GAMES
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.extensions["plyglass"] = services = Services(config)
    for page in (arena, failures, home, lab_exercises, lab_games, library, play, review, weights):
        app.register_blueprint(page.blueprint)

    @app.after_request
    def add_security_headers(response: Response) -> Response:
        response.headers.update(SECURITY_HEADERS)
        return response

    # Without async_handlers, each client's events are handled in the order that it sent them.
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,
        transports=["websocket"],
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        manage_session=False,
    )
    register_play_events(socketio, services)
    app.wsgi_app = SameSiteOnly(app.wsgi_app, config.host)  # type: ignore[method-assign]
    return app
