"""Serves the app with gevent."""

import contextlib
import errno
import gc
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import gevent
from filelock import FileLock, Timeout
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer
from wsproto.utilities import RemoteProtocolError

from search.core.catalog import PROGRAM
from search.core.errors import InputError
from search.files.writing import write_whole
from webapp.app import create_app
from webapp.config import DEFAULT_PORT, Config
from webapp.errors import AbandonedError, StorageError
from webapp.limits import Limits
from webapp.logs import log, start_logging
from webapp.machine import allow_open_files
from webapp.network import network_addresses
from webapp.runtime.kernels import CompilingError
from webapp.runtime.request_context import Asker, asker
from webapp.runtime.threads import spawn
from webapp.security.waiting_list import MOST_WAITING
from webapp.services import Services
from webapp.storage.database import make_data_folder

CONNECTIONS_OF_A_BROWSER = 6
WAITING_CONNECTIONS = 1024
SILENT_SECONDS = 75
"""A connection that is this long silent is dropped. A live tab answers a ping every 25 s."""
MAX_REQUEST_LINE = 256 * 1024
"""An address may hold a whole weight set, for which gevent's own limit is too small."""
GIL_TURN_SECONDS = 0.001
"""The loop waits this long for the GIL after each read or write, while a thread computes."""
GC_THRESHOLDS = 10_000, 2, 30
"""At Python's own, looking for garbage takes a tenth of a busy server's time. With a larger first
number, each look stops the loop for so long that moves pile up."""


class _Handler(WSGIHandler):
    def handle(self) -> None:
        with contextlib.suppress(OSError):
            # Otherwise each small reply waits some 40 ms for more to send.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.socket.settimeout(SILENT_SECONDS)
            super().handle()

    def handle_one_response(self) -> None:
        asker.set(Asker(has_gone=self._has_client_gone))
        super().handle_one_response()
        if "HTTP_UPGRADE" in (self.environ or {}):
            self.close_connection = True  # What is left of a websocket is no further request.

    def write(self, data: bytes) -> None:
        """Headers go out with the body's start, since each send must win the GIL back."""
        connection, parts = self.socket, list[bytes]()
        self.socket = SimpleNamespace(sendall=parts.append)  # type: ignore[assignment]
        try:
            super().write(data)
        finally:
            self.socket = connection
        connection.sendall(b"".join(parts))

    def log_request(self) -> None:
        """gevent would format a line even with no log to write it to."""

    def _has_client_gone(self) -> bool:
        """A browser that reloads or leaves closes the connection, and nginx then closes its own."""
        self.socket.settimeout(0)
        try:
            return not self.socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        finally:
            self.socket.settimeout(SILENT_SECONDS)

    def log_error(self, msg: str, *args: object) -> None:
        log.info("dropped a request that was not HTTP")

    def handle_error(
        self, t: type[BaseException] | None, v: BaseException | None, tb: object
    ) -> None:
        """gevent's own would print the request, with its cookie."""
        self.close_connection = True
        if not isinstance(v, OSError | AbandonedError | RemoteProtocolError | gevent.GreenletExit):
            log.error("a response failed halfway", exc_info=v)


def serve(config: Config, port: int | None, open_browser: bool, say: Callable[[str], None]) -> None:
    """Serve until interrupted. With no `port`, use the usual one or else any that is free."""
    start_logging(config.is_shared)
    too_few_files = _allow_connections(config.shared_limits)
    sys.setswitchinterval(GIL_TURN_SECONDS)
    gc.set_threshold(*GC_THRESHOLDS)
    gevent.config.track_greenlet_tree = False  # It would copy the stack at each spawn.
    PROGRAM.takes_paths = False  # Not even work that has lost its server's catalog may run a file.
    interrupted = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, interrupted.set)

    with _sole_use(config.data) as signpost, contextlib.ExitStack() as running:
        app = create_app(config)
        services: Services = app.extensions["plyglass"]
        running.enter_context(services.code.catalog.in_use())
        running.enter_context(services.code.watched(say))
        gevent.pywsgi.MAX_REQUEST_LINE = MAX_REQUEST_LINE  # type: ignore[attr-defined]
        server = WSGIServer(
            (config.host, DEFAULT_PORT if port is None else port),
            app,
            backlog=WAITING_CONNECTIONS,
            log=None,
            handler_class=_Handler,
        )
        _listen(server, may_change_port=port is None and not config.public_url)
        local, *others = _addresses(config, server.server_port)
        with contextlib.suppress(OSError):
            write_whole(signpost, local.encode())

        say(f"Plyglass is at {local} (Ctrl-C stops it)")
        if others:
            say(f"Others can open {' or '.join(others)}")
        if config.is_shared:
            home = f"{config.public_url}/" if config.public_url else local
            key = app.extensions["door"].host_key
            say(f"To see how it is doing, with names: {home}status?key={key}")
            say(f"It seats {config.limits.all_players:,} at once. Any more wait in a queue.")
            if too_few_files:
                say(too_few_files)
        on_compiling = partial(spawn, _tell_of_compiling, services, say)
        services.kernels.prepare(config.is_shared, on_compiling, then=services.driver.resume_all)
        spawn(services.indexer.index_all)
        spawn(services.timekeeper.watch, services.kernels.warmed_up)
        if open_browser:
            page = config.public_url or local
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

        interrupted.wait()
        server.close()
        services.group_commit.close()
        services.timekeeper.close()
        services.driver.close()
        services.database.close()


def _tell_of_compiling(services: Services, say: Callable[[str], None]) -> None:
    kernels = services.kernels
    wait = "about a minute" if services.config.is_shared else "under half a minute"
    say(f"Compiling the engine. This happens once, and takes {wait} on two cores.")
    kernels.warmed_up.wait()
    say(str(CompilingError()) if kernels.has_failed else "The engine is ready.")


@contextlib.contextmanager
def _sole_use(data: Path) -> Iterator[Path]:
    """Two servers would each go on with the same games and runs. Gives a file for the address."""
    make_data_folder(data)
    lock, signpost = FileLock(data / "server.lock"), data / "server.address"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        place = f" at {signpost.read_text('utf-8')}" if signpost.exists() else ""
        raise StorageError(
            f"Plyglass is already running{place} with the data in {data}. "
            "Use that one, or set PLYGLASS_DATA_DIR to another folder."
        ) from None
    except OSError as error:
        raise StorageError(f"Cannot write in the data folder {data}: {error.strerror}.") from None
    try:
        yield signpost
    finally:
        lock.release()


def _addresses(config: Config, port: int | None) -> list[str]:
    """This machine's own address for the server, and then any for others."""
    hosts = [{"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.host, config.host)]
    if hosts != [config.host] and not config.public_url:
        hosts += network_addresses()
    addresses = [f"http://{f'[{it}]' if ':' in it else it}:{port}/" for it in hosts]
    return addresses + [f"{config.public_url}/"] * bool(config.public_url)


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


def _allow_connections(limits: Limits) -> str | None:
    """Each takes an open file. Gives a warning if the system allows too few for the players."""
    players = int(CONNECTIONS_OF_A_BROWSER * limits.all_players + limits.all_tabs)
    wanted = players + CONNECTIONS_OF_A_BROWSER * MOST_WAITING
    if (allowed := allow_open_files(wanted)) >= players:
        return None
    return (
        f"The system allows only {allowed:,} open files, too few for that many. "
        f"Raise its limit (ulimit -n) to {wanted:,}, or lower --limit all_players."
    )
