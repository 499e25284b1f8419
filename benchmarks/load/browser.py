"""As much of a browser as a load test needs. It is light, since it shares the server's cores."""

import json
import random
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

import gevent
import websocket

PATIENCE = 60


class Browser:
    def __init__(self, port: int, patience: float | None = PATIENCE) -> None:
        self.port, self.cookie, self._patience = port, "", patience

    def fetch(self, path: str, message: object = None) -> bytes:
        """A message is posted: bytes as a file, and anything else as JSON."""
        kind, body = (
            ("application/octet-stream", message)
            if isinstance(message, bytes)
            else ("application/json", None if message is None else json.dumps(message).encode())
        )
        headers = {"Cookie": self.cookie, "Content-Type": kind}
        with closing(HTTPConnection("127.0.0.1", self.port, self._patience)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            contents = response.read()
        if response.status != 200:
            raise OSError(f"{path} got status {response.status}: {contents[:200]!r}")
        return contents


class Tab:
    """A play page. It speaks Socket.IO's text form: a type, and then JSON."""

    def __init__(
        self, browser: Browser, game: str, query: str, refusals: Counter[str], game_id: str = ""
    ) -> None:
        """One that is turned away asks again, as the page does."""
        self.id = game_id or secrets.token_hex(6)
        browser.fetch(f"/play/{game}/{self.id}?{query}")
        while refusal := self._connect(browser):
            refusals[refusal] += 1
            gevent.sleep(random.uniform(5, 10))
        self.send("join", game=game, id=self.id, query=query)
        self.send("watch", is_watching=True)

    def _connect(self, browser: Browser) -> str | None:
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{browser.port}/socket.io/?EIO=4&transport=websocket",
            PATIENCE,
            cookie=browser.cookie,
            skip_utf8_validation=True,
        )
        self._socket.recv()
        self._socket.send("40")
        if (answer := str(self._socket.recv())).startswith("44"):
            self.close()
            return str(json.loads(answer[2:])["message"])
        return None

    def send(self, event: str, **message: object) -> None:
        self._socket.send(f"421{json.dumps([event, message])}")

    def events(self, name: str) -> Iterator[Any]:
        while text := str(self._socket.recv()):
            if text == "2":
                self._socket.send("3")
            elif text.startswith(f'42["{name}"'):
                yield json.loads(text[2:])[1]
            elif text.startswith(('431[{"error"', '42["problem"')):
                raise OSError(text)
        raise OSError("The server closed the socket.")

    def close(self) -> None:
        self._socket.shutdown()  # type: ignore[no-untyped-call]
