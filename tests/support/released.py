"""Dumps of shared servers' databases as releases wrote them, each with that server's answers."""

import contextlib
import json
import sqlite3
import time

from tests.support.data import PROJECT
from tests.support.server import SHARED, Server, Visitor

FIXTURES = PROJECT / "tests" / "fixtures"


def answers(version):
    return json.loads((FIXTURES / version / "answers.json").read_bytes())


def upgraded_server(version, data):
    with contextlib.closing(sqlite3.connect(data / "plyglass.db")) as database:
        database.executescript((FIXTURES / version / "plyglass.sql").read_text("utf-8"))
        if version != "version-1":
            # Whatever today's date, one invitation has expired and the others have not.
            fresh = "UPDATE friend_games SET expires = iif(id = ?, 0, ?) WHERE expires"
            database.execute(fresh, [answers(version)["friends"]["invitation"], time.time() + 3600])
            database.commit()
    return Server(data, *SHARED)


def returning(server, cookie):
    visitor = Visitor(server)
    visitor.http.cookies.set(*cookie.split("=", 1), domain="127.0.0.1")
    return visitor


def shaped_like(then, now):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict):
        return {name: shaped_like(it, now[name]) for name, it in then.items()}
    if isinstance(then, list):
        return [shaped_like(*it) for it in zip(then, now, strict=True)]
    if isinstance(then, str) and isinstance(now, dict):
        return now["text"]  # A lead was stored in words, and is now worked out from its score.
    return now
