"""Every route and socket event, read from the app itself so that no new one is left untested."""

import functools
import tempfile
from pathlib import Path

from webapp.app import create_app
from webapp.config import Config
from webapp.play.sockets import EVENTS

__all__ = ["EVENTS", "routes"]


@functools.cache
def routes():
    """Each method with its rule."""
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Config(data=Path(folder)))
        app.extensions["plyglass"].database.close()
    return [
        (method, rule)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]
