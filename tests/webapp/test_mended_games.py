"""A game whose file is broken goes on by itself once the file is mended."""

from pathlib import Path

from tests.support.own_games import OWN
from tests.support.server import Client, Server, wait_until

NIM = Path(OWN["nim"]).read_text()


def test_a_tab_gets_into_a_game_that_was_broken_when_the_server_started(tmp_path):
    (file := tmp_path / "nim.py").write_text(NIM + "(")
    with Server(tmp_path / "data", "--code", str(file)) as server, Client(server, "nim") as tab:
        assert "error" in tab.joined
        file.write_text(NIM)
        wait_until(lambda: tab.ask("join", game="nim", id=tab.id, query="side=both") == {})
