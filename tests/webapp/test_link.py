"""The websocket does not depend on what else is installed."""

import pytest

from tests.support.server import Client, Server


@pytest.mark.slow
def test_a_game_can_be_played_with_gevent_websocket_installed(tmp_path):
    # Engine.IO changes its ways as soon as a module of this name can be imported.
    (tmp_path / "geventwebsocket.py").touch()
    with Server(tmp_path / "data", PYTHONPATH=str(tmp_path)) as server, Client(server) as client:
        client.play("4")
        assert client.moves == ["4"]
