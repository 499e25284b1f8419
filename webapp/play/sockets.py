"""Hands socket events to sessions. Every event is answered, with `{"error": …}` if it fails."""

import inspect
from collections.abc import Callable
from typing import Any

import gevent
from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO
from pydantic import create_model

from search import InputError
from webapp.errors import LimitError, Payload, read_payload
from webapp.frames import Json
from webapp.logs import report
from webapp.play.absences import SECONDS_TO_WAIT
from webapp.play.backlog import queue_events
from webapp.play.lobby import Lobby
from webapp.play.session import SocketSession
from webapp.play.tab import Tab
from webapp.runtime.request_context import asker
from webapp.security.admission import FullError
from webapp.security.door import Door
from webapp.security.visitors import access_ended, admitted_pass, owner
from webapp.services import Services
from webapp.storage.access import Pass

EVENTS: dict[str, Callable[..., Json | None]] = {
    name: method
    for name, method in inspect.getmembers(SocketSession, inspect.isfunction)
    if not name.startswith("_") and name != "close"
}
REFUSAL_SECONDS = 0.05
"""A tab that sends too fast waits this long for each answer, which slows it down."""


def register_play_events(socketio: SocketIO, services: Services, door: Door) -> None:
    lobby, admission = Lobby(services), door.admission
    sessions: dict[str, SocketSession] = {}
    passes: dict[str, Pass] = {}

    def connect(auth: object = None) -> None:
        held = None
        try:
            held = admitted_pass()
            services.messages.count(held.visitor)
            admission.enter(held.visitor, auth == {"is_returning": True})
        except FullError as error:
            raise ConnectionRefusedError(str(error), door.tell(owner(), error.wait)) from None
        except InputError as error:
            words = report(error, held.visitor if held else "", "connect")
            raise ConnectionRefusedError(words) from None
        passes[_sid()] = held
        tab = Tab(socketio, _sid(), held.visitor)
        sessions[_sid()] = SocketSession(services, lobby, tab)

    def disconnect(reason: object = None) -> None:
        if session := sessions.pop(_sid(), None):
            del passes[_sid()]
            admission.leave(session.owner, SECONDS_TO_WAIT if session.is_playing_a_friend else 0)
            session.close()

    def close_signed_out(_: Services) -> None:
        """A socket shows its cookie only once, when it connects."""
        for sid in [sid for sid, held in passes.items() if not services.access.admits(held)]:
            socketio.server.emit("signed_out", {}, to=sid)
            socketio.server.disconnect(sid)

    def handler(method: Callable[..., Json | None]) -> Callable[..., Json]:
        model = _message_of(method)

        def handle(sid: str, data: Any = None, *ignored: Any) -> Json:
            session, has_closed = sessions[sid], asker.get().has_gone
            # Under a name of their own, moves never queue behind the same visitor's pages.
            name = f"{session.owner} playing"
            token = asker.set(services.asker(name, lambda: session.is_closed or has_closed()))
            try:
                services.messages.count(session.owner)
                message = read_payload(model, {} if data is None else data)
                with services.code.catalog.in_use():
                    return method(session, **dict(message)) or {}
            except Exception as error:
                gevent.sleep(REFUSAL_SECONDS * isinstance(error, LimitError))
                return {"error": report(error, session.owner, method.__name__)}
            finally:
                asker.reset(token)

        return handle

    access_ended.connect(close_signed_out, services, weak=False)
    queue_events(socketio)
    socketio.on_event("connect", connect)
    socketio.on_event("disconnect", disconnect)
    for name, method in EVENTS.items():
        # These need no request context, which takes Flask longer to make than most of them take.
        socketio.server.on(name, handler(method))


def _message_of(method: Callable[..., object]) -> type[Payload]:
    _, *parameters = inspect.signature(method).parameters.values()
    fields: Json = {
        it.name: (it.annotation, ... if it.default is it.empty else it.default) for it in parameters
    }
    return create_model("Message", __base__=Payload, **fields)


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
