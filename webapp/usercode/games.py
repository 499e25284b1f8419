"""Offers the games among the files of `serve --code`. Only child processes ever run them."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gevent
from flask import Blueprint, request

from search import InputError
from search.core.game import OFFERED
from search.usercode.games import offer_games, refusing_paths
from search.usercode.isolation import games_apart
from webapp.runtime.slow_lane import is_slow_work, on_loop
from webapp.runtime.threads import off_loop
from webapp.services import Services, services
from webapp.usercode.loaded import LoadedCode, Saves, saves_of_all

blueprint = Blueprint("own_games", __name__)

PATIENCE_SECONDS = 20
"""How long a game that is asked for may take to load. Any other page hardly waits."""
GLANCE_SECONDS = 0.1
SECONDS_BETWEEN_LOOKS = 1

_faults: dict[str, str] = {}
_scans: list[Any] = []
_scanned: Saves = {}
"""The files as they were when the last scan began."""


@contextmanager
def offering_games(parts: Services) -> Iterator[None]:
    """For as long as a server runs. No name that it is sent can then make it load a file."""
    loop = threading.get_ident()

    def wait(file: Path | None, work: Callable[[], Any]) -> Any:
        if threading.get_ident() == loop:
            return parts.code.call(file, work)
        if not is_slow_work():
            return work()
        return on_loop(parts.code.call, file, _outcome, work).result()

    with refusing_paths(), games_apart(wait):
        _look_again(parts, PATIENCE_SECONDS)
        watch = gevent.spawn(_watch_broken_files, parts)
        try:
            yield
        finally:
            watch.kill()


def _watch_broken_files(parts: Services) -> None:
    """A tab that waits for its game asks for no page, so nothing else would see a file mended."""
    while parts.config.code:
        gevent.sleep(SECONDS_BETWEEN_LOOKS)
        if _faults and off_loop(saves_of_all) != _scanned:
            _look_again(parts, PATIENCE_SECONDS)


def _outcome(work: Callable[[], Any]) -> Future[Any]:
    """Slow work has to meet the error itself, since it may be able to go on."""
    outcome: Future[Any] = Future()
    try:
        outcome.set_result(work())
    except InputError as error:
        outcome.set_exception(error)
    return outcome


@blueprint.before_app_request
def notice_saved_files() -> None:
    if request.endpoint != "static" and not request.path.startswith(("/api/", "/health")):
        _look_again(services(), GLANCE_SECONDS)


def fault_of(stem: str) -> str | None:
    """Why a file is not offered as a game, once every file has been read as it now is."""
    gevent.wait(_scans, PATIENCE_SECONDS)  # One that is under way may have missed the last save.
    _look_again(services(), PATIENCE_SECONDS)
    return _faults.get(stem)


def _look_again(parts: Services, seconds: float) -> None:
    if parts.config.code:
        _scans[:] = [it for it in _scans if not it.dead] or [gevent.spawn(_scan, parts.code)]
        gevent.wait(_scans, seconds)


def _scan(code: LoadedCode) -> None:
    _scanned.clear()
    _scanned.update(off_loop(saves_of_all))
    files = code.files()
    games = [it.path for it in files if "Position" in it.names or (it.error and it.stem in OFFERED)]
    faults = {it.path: str(it.error) for it in files if it.error}
    faults |= code.call(None, offer_games, games)
    _faults.clear()
    _faults.update({path.stem: it for path, it in faults.items()})
