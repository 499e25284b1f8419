"""Connects socket events to `Visit`. Every event is answered, with `{"error": …}` if it fails."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

import gevent
from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO

from search import InputError
from webapp.errors import LimitError, Payload, read_payload
from webapp.frames import Json
from webapp.logs import report
from webapp.play.door import Door
from webapp.play.lobby import Lobby
from webapp.play.tab import Tab
from webapp.play.visit import Visit
from webapp.services import Services
from webapp.visitors import shelf

EVENTS: dict[str, type[Payload]] = {
    name: model
    for name, method in inspect.getmembers(Visit, inspect.isfunction)
    if (model := get_type_hints(method).get("message"))
}
REFUSAL_SECONDS = 0.05
"""A tab that sends too fast waits this long for each answer, which slows it down."""


def register_play_events(socketio: SocketIO, services: Services) -> None:
    lobby, door = Lobby(services), Door(services.config.limits)
    visits: dict[str, Visit] = {}

    def connect(auth: object = None) -> None:
        own = None
        try:
            own = shelf()
            services.messages.count(own.owner)
            door.enter(own.owner)
        except InputError as error:
            words = report(error, own.owner if own else "", "connect")
            raise ConnectionRefusedError(words) from None
        visits[_sid()] = Visit(services, lobby, own, Tab(socketio, _sid()))

    def disconnect(reason: object = None) -> None:
        if visit := visits.pop(_sid(), None):
            door.leave(visit.owner)
            visit.close()

    def handler(method: Callable[..., Json | None], model: type[Payload]) -> Callable[..., Json]:
        def handle(data: Any = None, *ignored: Any) -> Json:
            visit = visits[_sid()]
            try:
                services.messages.count(visit.owner)
                return method(visit, read_payload(model, {} if data is None else data)) or {}
            except Exception as error:
                gevent.sleep(REFUSAL_SECONDS * isinstance(error, LimitError))
                return {"error": report(error, visit.owner, method.__name__)}

        return handle

    socketio.on_event("connect", connect)
    socketio.on_event("disconnect", disconnect)
    for name, model in EVENTS.items():
        socketio.on_event(name, handler(getattr(Visit, name), model))


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
