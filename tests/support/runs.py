"""Starting and following runs on a server."""

import time

from tests.support.server import wait_until

TUNING = {
    "method": "spsa",
    "start": "zero",
    "options": {},
    "locked": [],
    "nodes": "100",
    "iterations": "60",
    "seed": "5",
}
ENDLESS_TUNING = TUNING | {"iterations": "1000000"}


def start(server, kind, message, game="connect-four"):
    answer = server.post(f"/api/arena/{game}/{kind}", message).json()
    return f"/api/arena/runs/{answer['id']}"


def until(server, run, condition):
    """The view is dear to make, so it is not asked for as often as `wait_until` would."""

    def look():
        time.sleep(0.1)
        return condition(view := server.get(run).json()) and view

    return wait_until(look, 120)
