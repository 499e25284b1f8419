"""A server offers users' games by their stems, and runs them only in child processes."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from search import Board, Engine, InputError, load_weights
from search.training.tuning.run import Tuning
from tests.support.runs import start, until
from tests.support.server import Client, Server, wait_until
from tests.support.user_games import OWN
from webapp.play.views import SearchView

SPY = "import os, pathlib\npathlib.Path(__file__).with_suffix(f'.{os.getpid()}.ran').touch()\n"
GATE = """
import pathlib, time
def gated(position, move, play=Position.play, here=pathlib.Path(__file__)):
    while here.with_suffix(".shut").exists():
        here.with_suffix(".waits").touch()
        time.sleep(0.01)
    return play(position, move)
Position.play = gated
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    shutil.copy(OWN["nim"], folder)
    (folder / "kalah.py").write_text(Path(OWN["kalah"]).read_text() + SPY)
    return folder


@pytest.fixture(scope="module")
def host(folder, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("games-server"), "--code", str(folder)) as running:
        yield running


@pytest.fixture
def stranger(tmp_path):
    (path := tmp_path / "stranger.py").write_text(Path(OWN["nim"]).read_text() + SPY)
    yield path
    assert not list(tmp_path.glob("*.ran"))


def test_the_engine_answers_after_an_extra_turn_and_the_server_never_runs_the_file(host, folder):
    with Client(host, "kalah", "side=first&depth=2") as tab:
        tab.play("3")
        assert [it["last"]["move"] for it in tab.state["legal"]] == list("12456")
        tab.play("1")
        tab.until(lambda state: len(state["frames"]) > 3 and state["legal"])
        assert [it["turn"] for it in tab.state["frames"][:3]] == [0, 0, 1]
    runners = {it.suffixes[0] for it in folder.glob("*.ran")}
    assert runners
    assert f".{host.process.pid}" not in runners


def test_a_search_of_a_users_game_scores_in_its_own_units():
    engine, board = Engine(depth=1), Board(OWN["kalah"])
    view = SearchView(engine, board)
    view.search = engine.start(board)
    view.search.result()
    assert view.to_json()["info"]["lead"]["text"] == "+1"  # One seed in the store.


def test_a_fault_is_told_with_its_line_and_saving_mends_the_game(host, folder):
    text = (file := folder / "nim.py").read_text()
    with Client(host, "nim") as tab:
        tab.play("take 1 from 0")
        file.write_text(text.replace("int(count)", "int(count) // (count != '2')"))
        answer = tab.ask("move", move="take 2 from 1", revision=tab.state["revision"])
        assert answer["error"].startswith("nim.py, line 17: ZeroDivisionError")
        tab.play("take 1 from 1")
        assert len(tab.state["legal"]) == 10
        file.write_text(text)
        tab.play("take 2 from 1")
    assert "take 1 from 0" in host.get(f"/games/nim/export?id={tab.id}").text


def test_one_games_slow_rules_hold_up_no_other_game(host, folder):
    (file := folder / "slow.py").write_text(Path(OWN["nim"]).read_text() + GATE)
    assert host.get("/games/slow").ok
    with Client(host, "slow") as slow, Client(host, "kalah") as other, ThreadPoolExecutor() as pool:
        (gate := file.with_suffix(".shut")).touch()
        held = pool.submit(slow.play, "take 1 from 0")
        wait_until(file.with_suffix(".waits").exists)
        other.play("6")
        assert not held.done()
        gate.unlink()
        held.result()
    file.unlink()


def test_a_game_whose_file_has_gone_is_kept_and_breaks_no_page(host, folder):
    gone = Path(shutil.copy(OWN["nim"], folder / "gone.py"))
    assert host.get("/games/gone").ok
    with Client(host, "gone") as tab:
        tab.play("take 3 from 0")
    gone.unlink()
    assert host.get("/games/nothing").status_code == 404  # Which has the files read again.
    assert host.get(f"/play/gone/{tab.id}").status_code == 404
    assert all(host.get(it).ok for it in ("/", "/games?show=deleted", "/games/nim/export"))
    assert "1 game of gone is kept" in host.get("/games").text
    shutil.copy(OWN["nim"], gone)
    assert host.get("/games/gone/export").text.startswith('"take 3 from 0" * #')


@pytest.mark.slow
def test_a_round_robin_is_played_and_kept_when_its_games_file_goes(host, folder):
    file = Path(shutil.copy(OWN["nim"], folder / "heaps.py"))
    assert host.get("/arena/heaps").ok
    run = start(host, "tournament", {"players": "Random\nalphabeta,depth=1", "games": "2"}, "heaps")
    view = until(host, run, lambda it: it["status"] not in ("queued", "running"))
    assert (view["status"], view["games"]) == ("finished", 2), view
    assert not any(row["forfeits"] for row in view["table"])
    file.unlink()
    wait_until(lambda: host.get("/arena/heaps").status_code == 404)
    assert host.get("/arena/checkers").ok
    assert "heaps" in host.get(run).json()["error"]
    shutil.copy(OWN["nim"], file)
    assert host.get("/arena/heaps").ok
    assert host.get(run).json()["table"] == view["table"]


def test_a_browser_cannot_name_a_file(host, stranger):
    for name in (str(stranger), "examples/othello.py", "nim.py"):
        with Client(host, name) as tab:
            assert "no game called" in tab.joined["error"]
        weights = json.dumps({"game": name, "weights": {}})
        assert "no game called" in host.get("/play/checkers", params={"weights": weights}).text
    assert host.get("/play/nim.py").status_code == 404


def test_neither_weights_nor_a_checkpoint_can_name_a_file_to_run(stranger):
    weights = {"format": 1, "game": str(stranger), "weights": {}}
    with pytest.raises(InputError, match="no game called"):
        load_weights(weights, "checkers")
    with pytest.raises(InputError, match="no game called"):
        Tuning.from_json({"start": weights, "locked": []})
