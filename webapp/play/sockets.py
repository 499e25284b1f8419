"""Connects socket events to `Visit`. Every event is answered, with `{"error": …}` if it fails."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

from flask import request
from flask_socketio import SocketIO

from search import InputError
from webapp.errors import Payload, StorageError, read_payload
from webapp.frames import Json
from webapp.pages.common import shelf
from webapp.play.lobby import Lobby
from webapp.play.tab import Tab
from webapp.play.visit import Visit
from webapp.services import Services


def register_play_events(socketio: SocketIO, services: Services) -> None:
    lobby = Lobby(services)
    visits: dict[str, Visit] = {}

    def connect(auth: object = None) -> None:
        visits[_sid()] = Visit(services, lobby, shelf(), Tab(socketio, _sid()))

    def disconnect(reason: object = None) -> None:
        if visit := visits.pop(_sid(), None):
            visit.close()

    def handler(method: Callable[..., Json | None], model: type[Payload]) -> Callable[..., Json]:
        def handle(data: Any = None, *ignored: Any) -> Json:
            try:
                return (
                    method(visits[_sid()], read_payload(model, {} if data is None else data)) or {}
                )
            except (InputError, StorageError) as error:
                return {"error": str(error)}

        return handle

    socketio.on_event("connect", connect)
    socketio.on_event("disconnect", disconnect)
    for name, method in inspect.getmembers(Visit, inspect.isfunction):
        if model := get_type_hints(method).get("message"):
            socketio.on_event(name, handler(method, model))


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
