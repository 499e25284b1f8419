"""Serves the app with gevent."""

import errno
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

import gevent
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from search.errors import InputError
from search.warmup import is_compiled
from webapp.app import create_app
from webapp.config import DEFAULT_PORT, Config
from webapp.services import Services

WANTED_OPEN_FILES = 8192


class _PromptHandler(WSGIHandler):
    def handle(self) -> None:
        # Otherwise each small reply waits some 40 ms for more to send.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()


def serve(config: Config, port: int | None, open_browser: bool, say: Callable[[str], None]) -> None:
    """Serve until interrupted. With no `port`, use the usual one or else any that is free."""
    _allow_many_connections()
    app = create_app(config)
    services: Services = app.extensions["plyglass"]
    server = WSGIServer(
        (config.host, DEFAULT_PORT if port is None else port),
        app,
        log=None,
        handler_class=_PromptHandler,
    )
    _listen(server, may_change_port=port is None)
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.host, config.host)
    address = f"http://{f'[{host}]' if ':' in host else host}:{server.server_port}/"

    say(f"Plyglass is at {address} (Ctrl-C stops it)")
    if not is_compiled():
        say("Compiling the engine. This happens once, and takes under half a minute.")
        services.engine_ready.rawlink(lambda _: say("The engine is ready."))
    services.prepare_engine()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    interrupted = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, interrupted.set)
    interrupted.wait()
    server.close()
    services.driver.close()


def _listen(server: WSGIServer, may_change_port: bool) -> None:
    try:
        server.start()
    except OSError as error:
        if error.errno != errno.EADDRINUSE or not may_change_port:
            place = f"{server.server_host}, port {server.server_port}"
            reason = str(error.strerror).partition(": (")[0]
            raise InputError(f"Cannot listen on {place}: {reason}.") from None
        server.set_listener((server.server_host or "", 0))
        server.start()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED_OPEN_FILES if hard < 0 else min(hard, WANTED_OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
