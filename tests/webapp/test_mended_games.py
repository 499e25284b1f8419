"""A game whose file is broken goes on by itself once the file is mended."""

from pathlib import Path

import pytest

from tests.support.server import Client, Server, wait_until
from tests.support.user_games import OWN

NIM = Path(OWN["nim"]).read_text()


@pytest.mark.slow
def test_a_game_goes_on_if_it_was_broken_at_the_start_or_just_before_a_move(tmp_path):
    (file := tmp_path / "nim.py").write_text(NIM + "(")
    with Server(tmp_path / "data", "--code", str(file)) as server, Client(server, "nim") as tab:
        assert "error" in tab.joined
        file.write_text(NIM)
        wait_until(lambda: tab.ask("join", game="nim", id=tab.id, query="side=both") == {})

        with Client(server, "nim", "side=none&depth=1") as engines:
            engines.thought(lambda it: it["stage"] == "done")
            file.write_text(NIM + "(")
            failed = engines.thought(lambda it: it["stage"] == "failed")
            file.write_text(NIM)
            engines.until_ply(failed["ply"] + 1)
