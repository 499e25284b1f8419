"""One websocket, guarded against a client that floods it, garbles it or stops reading it."""

import contextlib
import re
import socket
import zlib
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import gevent
import simple_websocket.ws
from engineio.async_drivers._websocket_wsgi import SimpleWebSocketWSGI
from engineio.async_drivers.gevent import Thread
from engineio.packet import Packet
from gevent.event import Event
from gevent.selectors import GeventSelector
from socketio.packet import Packet as InnerPacket
from wsproto.extensions import PerMessageDeflate

from webapp.config import MAX_MESSAGE_BYTES
from webapp.json_text import json_text
from webapp.logs import log

SEND_SECONDS = 10
MOST_UNREAD = 16
SECONDS_BETWEEN_LOOKS = 0.02

_EXPECTED = re.compile("[1-3]|4[0-2]")
"""Engine.IO's close, ping and pong, and Socket.IO's connect, disconnect and event."""


class TextPacket(InnerPacket):  # type: ignore[misc]
    """Saves looking through every message for bytes, which the pages never send or get."""

    uses_binary_events = False
    json = SimpleNamespace(
        dumps=lambda it, **_: json_text(it).decode(), loads=InnerPacket.json.loads
    )


class _QuickDeflate(PerMessageDeflate):
    """wsproto has no setting for the level. The quickest takes a third of the usual time."""

    def __init__(self) -> None:
        # Each message is packed by itself. A compressor for each socket would take 170 kB, and
        # wsproto's cycles keep that long after the socket has closed.
        super().__init__(client_no_context_takeover=True, server_no_context_takeover=True)

    def frame_outbound(self, *arguments: Any) -> Any:
        if not self._compressor:
            window = -self.server_max_window_bits
            self._compressor = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=window, memLevel=5)
        return super().frame_outbound(*arguments)


simple_websocket.ws.PerMessageDeflate = _QuickDeflate  # type: ignore[attr-defined, assignment]


class _PacedSocket:
    """Reads no faster than the messages are handled, and lets other clients in between."""

    def __init__(self, websocket: Any) -> None:
        self._websocket, self._socket = websocket, websocket.sock

    def recv(self, size: int) -> Any:
        gevent.sleep(0)
        while self._websocket.connected and len(self._websocket.input_buffer) > MOST_UNREAD:
            gevent.sleep(SECONDS_BETWEEN_LOOKS)
        return self._socket.recv(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)


class GuardedWebSocket(SimpleWebSocketWSGI):  # type: ignore[misc]
    """Takes the place of Engine.IO's own, which buffers without limit in both directions.

    It always runs on simple-websocket, where Engine.IO would prefer gevent-websocket if installed.
    """

    def __init__(self, handler: Callable[[Any], Any], server: Any) -> None:
        super().__init__(
            self._serve,
            server,
            thread_class=Thread,
            event_class=Event,
            selector_class=GeventSelector,
            max_message_size=MAX_MESSAGE_BYTES,
        )
        self._handler = handler

    def _serve(self, _: object) -> Any:
        plain, self.ws.sock = self.ws.sock, _PacedSocket(self.ws)
        try:
            return self._handler(self)
        finally:
            self.close()
            # Both make cycles, which would keep the socket's memory for minutes.
            self.ws.sock, self.app = plain, None

    def wait(self) -> str | None:
        """The next message, or None to end the connection."""
        message = super().wait()
        if isinstance(message, str) and _EXPECTED.match(message):
            with contextlib.suppress(ValueError, RecursionError):
                Packet(encoded_packet=message)
                InnerPacket(encoded_packet=message[1:])
                return message
        if message is not None:
            log.info("dropped a connection that sent something unreadable")
        return None

    def send(self, message: str) -> None:
        try:
            with gevent.Timeout(SEND_SECONDS, TimeoutError):
                super().send(message)
        except TimeoutError:
            log.info("dropped a connection that stopped reading")
            self._cut()
            raise

    def close(self) -> None:
        with contextlib.suppress(Exception), gevent.Timeout(1, TimeoutError):
            super().close()
        self._cut()

    def _cut(self) -> None:
        self.ws.connected = False
        self.ws.input_buffer.clear()
        self.ws.event.set()
        with contextlib.suppress(OSError):
            self.ws.sock.shutdown(socket.SHUT_RDWR)
