"""Kills, full disks and bad clients lose nothing that was confirmed."""

import contextlib
import json
import re
import shutil
import signal
import sqlite3
import sys
import threading
import time

import psutil
import pytest
import websocket

from search.native import kernel_folder
from search.warmup import warm_up
from tests.support.boards import random_game
from tests.support.command import plyglass, refusal, refused_start
from tests.support.runs import ENDLESS_TUNING, start, until
from tests.support.server import SHARED, Client, Server, wait_until
from webapp.storage.database import FILE_NAME, Database

IMPORT = "/api/games/connect-four/import"


def games_in_library(visitor):
    return int(re.search(r'id="count">([\d,]+)', visitor.get("/games").text)[1].replace(",", ""))


def have_ended(processes):
    def is_alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return not any(map(is_alive, processes))


@pytest.mark.slow
def test_a_kill_in_mid_search_import_and_tuning_loses_nothing_confirmed(tmp_path):
    moves = "".join(random_game("connect-four", 0)[-1].moves)
    text = "\n".join(f"{moves} # Game {it}" for it in range(2000))
    with Server(tmp_path / "data", *SHARED) as server:
        run = start(server, "tuning", ENDLESS_TUNING)
        iterations = until(server, run, lambda it: it["iterations"])["iterations"]
        with Client(server, "checkers", "time=5000") as tab:
            tab.play("11-15")
            tab.thought(lambda it: it["stage"] == "searching")
            workers = psutil.Process(server.process.pid).children(recursive=True)
            with server.upload(IMPORT, text, stream=True) as upload:
                confirmed = json.loads(next(upload.iter_lines(1)))["added"]
                server.restart()

        wait_until(lambda: workers and have_ended(workers))
        with Client(server, "checkers", "", tab.id) as tab:
            assert tab.moves == ["11-15"]
            tab.thought(lambda it: it["stage"] == "searching")
            tab.ask("move_now")
            assert tab.until_ply(2)["legal"]
        stored = len(server.get(run).json()["iterations"])
        later = until(server, run, lambda it: len(it["iterations"]) > stored)["iterations"]
        assert later[: len(iterations)] == iterations
        assert [it["iteration"] for it in later] == list(range(1, len(later) + 1))
        server.post(run, {"action": "cancel"})
        assert confirmed <= (kept := games_in_library(server) - 1) < 2000
        again = [json.loads(it) for it in server.upload(IMPORT, text).text.splitlines()]
        assert sum(it["added"] for it in again) == 2000 - kept


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on another process's files")
def test_a_full_disk_is_reported_and_all_goes_on_once_there_is_room(own_server):
    process = psutil.Process(own_server.process.pid)
    run = start(own_server, "tuning", ENDLESS_TUNING)
    until(own_server, run, lambda it: it["iterations"])
    with Client(own_server) as tab:
        tab.play("4")
        # The log is far smaller than this, and the database's files are larger.
        process.rlimit(psutil.RLIMIT_FSIZE, (4000, psutil.RLIM_INFINITY))
        answer = tab.ask("move", move="5", revision=tab.state["revision"])
        assert "nothing was changed" in answer["error"]
        assert "nothing was changed" in own_server.upload(IMPORT, "12").json()["error"]
        new_set = {"weights": {"center": 1}, "origin": {}}
        assert own_server.post("/api/weights/connect-four/sets", new_set).status_code == 503
        assert games_in_library(own_server) == 1
        wait_until(lambda: "is waiting" in own_server.log.read_text())
        stored = len(own_server.get(run).json()["iterations"])

        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        tab.play("3")
        until(own_server, run, lambda it: len(it["iterations"]) > stored)
    own_server.restart()
    with Client(own_server, game_id=tab.id) as tab:
        assert tab.moves == ["4", "3"]


@pytest.mark.slow
def test_the_server_plays_with_a_damaged_cache_that_it_cannot_repair(tmp_path):
    warm_up()
    copy = shutil.copytree(kernel_folder(), tmp_path / "cache" / "kernels")
    damaged = [it for it in copy.glob("minimax*") if b"tic_tac_toe" in it.read_bytes()]
    assert damaged
    for file in damaged:
        file.unlink()
        file.mkdir()  # It can be neither read nor replaced, whoever runs the test.
    (tmp_path / "cache" / "endgames").touch()
    with (
        Server(tmp_path / "data", PLYGLASS_CACHE_DIR=str(tmp_path / "cache")) as server,
        Client(server, "tic-tac-toe", "side=second&algorithm=minimax&depth=2") as tab,
    ):
        assert tab.until_ply(1)["legal"]


@pytest.mark.parametrize("words", ["newer Plyglass", "not a database"])
def test_a_database_that_cannot_be_used_is_refused_untouched(tmp_path, words):
    path = tmp_path / FILE_NAME
    if "newer" in words:
        Database(tmp_path).close()
        with contextlib.closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = 'future'")
    else:
        path.write_text("Something else. " * 100)
    before = path.read_bytes()
    status, line = refused_start(tmp_path)
    assert (status, words in line) == (1, True)
    assert path.read_bytes() == before


def test_a_second_server_on_the_same_data_points_to_the_first(server):
    status, line = refused_start(server.data)
    assert (status, f"already running at {server.url}/" in line) == (1, True)
    assert server.get("/").ok


@pytest.mark.slow
def test_a_client_that_floods_holds_nobody_up(shared_server):
    loud = shared_server.visitor().raw_socket()
    loud.send("40")

    def flood():
        with contextlib.suppress(OSError, websocket.WebSocketException):
            while True:
                loud.send(f'42["preview","{"x" * 1000}"]')

    threading.Thread(target=flood, daemon=True).start()
    wait_until(lambda: "limit in preview" in shared_server.log.read_text())
    with Client(shared_server.visitor(), query="level=1") as tab:
        tab.play("4")
        assert tab.until_ply(2)["legal"]
    loud.abort()


def interrupt(server):
    """Returns when the server and all that it started have ended, which has to be soon."""
    children, began = psutil.Process(server.process.pid).children(recursive=True), time.monotonic()
    assert children
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
    wait_until(lambda: have_ended(children))
    # The promise is two seconds. This leaves room for a busy test machine.
    assert time.monotonic() - began < 10


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_ends_the_server_with_its_searches_and_workers(tmp_path):
    with Server(tmp_path / "data", is_fresh=True) as server:
        until(server, start(server, "tuning", ENDLESS_TUNING), lambda it: it["iterations"])
        with Client(server, "checkers", "side=second&time=500") as tab:
            tab.thought(lambda it: it["stage"] == "searching")
            interrupt(server)
    assert server.log.read_text() == ""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_ends_the_compilers_of_a_first_start(tmp_path):
    server = Server(tmp_path / "data", PLYGLASS_CACHE_DIR=str(tmp_path / "cache")).start(wait=False)
    wait_until(lambda: len(psutil.Process(server.process.pid).children()) == 3)
    interrupt(server)
    server.kill()
    assert server.log.read_text() == ""


@pytest.mark.slow
def test_a_backup_of_a_running_server_restores_its_visitors(tmp_path, monkeypatch):
    copy = tmp_path / "restored" / FILE_NAME
    copy.parent.mkdir()
    monkeypatch.setenv("PLYGLASS_DATA_DIR", str(tmp_path / "data"))
    assert "no database" in refusal("backup", copy)
    with Server(tmp_path / "data", *SHARED) as server:
        ada = server.visitor()
        ada.upload("/api/games/connect-four/import", "4455 # Kept")
        assert plyglass("backup", copy).status == 0
        assert "File exists" in refusal("backup", copy)
    with Server(copy.parent, *SHARED) as server:
        games = server.visitor().get("/games/connect-four/export", headers={"Cookie": ada.cookie})
        assert "Kept" in games.text
