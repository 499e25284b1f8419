"""`serve --code`: playing, watching, weighing and entering users' files."""

import json
import sys
from contextlib import suppress
from urllib.parse import quote

import psutil
import pytest

from search import Board, Engine
from tests.support.command import refused_start
from tests.support.loaded import CENTER, FEATURES, FIRST_COLUMN, THINKER, chosen, failure, save
from tests.support.runs import start, until
from tests.support.server import SHARED, Client, Server, wait_until
from tests.support.solutions import NEGAMAX
from webapp.config import Config
from webapp.runtime.scheduler import Priority
from webapp.services import Services
from webapp.user_files import UserFiles

WEIGHTS = "/api/weights/connect-four"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secret-folder")
    for stem, source in {"center": CENTER, "thinker": THINKER, "broken": "x = 1\ndef (\n"}.items():
        save(folder, stem, source)
    return folder


@pytest.fixture(scope="module")
def other_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("other")


@pytest.fixture(scope="module")
def host(folder, other_folder, tmp_path_factory):
    code = "--code", str(folder), "--code", str(other_folder)
    with Server(tmp_path_factory.mktemp("code") / "data", *code, *SHARED) as server:
        server.get("/")
        yield server


def listed(host):
    return {it["stem"]: it for it in host.get("/api/code").json()["files"]}


@pytest.mark.parametrize(
    ("host", "shares", "is_shown"),
    [("127.0.0.1", False, True), ("0.0.0.0", False, False), ("0.0.0.0", True, True)],
)
def test_marks_are_shown_to_others_only_at_the_hosts_word(host, shares, is_shown):
    assert Config(host=host, shares_checks=shares).shows_checks == is_shown


def test_a_visitor_gets_no_classmates_mark(host, folder):
    path = save(folder, "homework", NEGAMAX)
    answer = host.post("/api/lab/tic-tac-toe/code", {"code": "homework", "function": "minimax"})
    page = host.get("/lab/tic-tac-toe/code").text
    path.unlink()
    assert (answer.status_code, set(answer.json())) == (403, {"error"})
    assert "Checks are private" in page


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf_8_spoils_no_page(host, folder):
    path = save(folder, "ren\udce9", CENTER + NEGAMAX)
    pages = [host.get(it) for it in ("/arena", "/lab/connect-four/tree", "/api/code")]
    path.unlink()
    assert [it.status_code for it in pages] == [200] * 3


def test_files_come_and_go_and_a_broken_one_names_its_line(host, folder):
    assert listed(host)["broken"]["error"].startswith("broken.py, line 2: SyntaxError")
    path = save(folder, "late", FIRST_COLUMN)
    wait_until(lambda: listed(host).get("late", {}).get("is_player"))
    path.unlink()
    assert "late" not in listed(host)


def test_two_files_with_one_stem_are_refused_at_the_start_and_later(
    host, folder, other_folder, tmp_path
):
    twin = save(other_folder, "center", CENTER)
    status, line = refused_start(tmp_path, "--code", folder, "--code", twin)
    assert (status, "Rename one" in line) == (2, True)
    assert "must be renamed" in listed(host)["center"]["error"]
    assert "must be renamed" in host.get("/play/connect-four?code=center").text
    twin.unlink()
    assert listed(host)["center"]["has_evaluation"]


def test_a_browser_can_name_no_path(host, folder, tmp_path):
    mark = tmp_path / "ran"
    outside = save(tmp_path, "outside", f"open({str(mark)!r}, 'w')\n{FIRST_COLUMN}")
    for name in (
        str(outside),
        str(outside.with_suffix("")),
        str(folder / "center.py"),
        "center.py",
    ):
        with Client(host) as tab:
            answers = [tab.ask("configure", query=f"second.code={quote(name)}")]
        document = {"weights": {"f": 1}, "features": {"f": {"code": str(outside)}}}
        requests = {
            "/api/play/connect-four": {"query": f"code={quote(name)}"},
            "/api/arena/connect-four/tournament": {
                "players": f"code={name}\nlevel=1",
                "games": "2",
            },
            "/api/lab/connect-four/tree": {"moves": "", "settings": {"code": name, "depth": "1"}},
        }
        answers += [host.post(*it).json() for it in requests.items()]
        assert all("no file called" in it["error"] for it in answers), answers
    assert "no folder" in host.upload(f"{WEIGHTS}/import", json.dumps(document)).json()["error"]
    assert not mark.exists()


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "pvs"])
def test_an_evaluation_is_shown_in_its_own_units(host, folder, algorithm):
    with Client(host, query=f"side=second&code=center&algorithm={algorithm}&depth=1") as tab:
        thought = chosen(tab)
        state = tab.until_ply(1)
    assert (thought["move"], thought["own"]["info"]["lead"]["text"]) == ("4", "+1,000.25")
    assert thought["reason"].endswith("; it scored best at depth 1")
    assert state["engines"][0]["code"] == "center"
    assert folder.name not in json.dumps([thought, state])


@pytest.mark.parametrize(
    ("query", "file"),
    [("code=center&depth=1", "center.py"), ("code=thinker", None), ("code=broken", None)],
)
def test_analysis_uses_the_evaluation_in_play_but_never_a_player(host, query, file):
    with Client(host, query=query) as tab:
        tab.ask("analyze", ply=0, algorithm="alphabeta")
        view = tab.thought(lambda it: it["own"]["depths"])["own"]
    assert view["file"] == file
    assert ((view["depths"][0]["lead"] or {}).get("text") == "+1,000.25") == bool(file)


def test_what_a_player_yields_is_its_thinking(host):
    with Client(host, query="side=second&code=thinker") as tab:
        thought = chosen(tab)
    rows = [
        (it["depth"], it["lead"]["text"], it["nodes"], it["pv"]) for it in thought["own"]["depths"]
    ]
    assert rows == [(1, "−1.5", 7, ["2"]), (2, "+40", 56, ["6", "1"])]
    assert (thought["player"], thought["reason"]) == (
        "thinker.py",
        "Chosen by the code in thinker.py",
    )


@pytest.mark.slow
def test_a_game_waits_for_each_fault_to_be_mended(host, folder):
    faults = {
        "def choose(board, seconds):\n    return (\n": "line 2: SyntaxError",
        "def choose(board, seconds):\n    1 / 0\n": "line 2: ZeroDivisionError",
        "def choose(board, seconds):\n    yield 9\n": "line 2: choose gave",
        "def evaluate(board):\n    return float('nan')\n": "line 1: evaluate returned NaN",
    }
    path = save(folder, "ana", FIRST_COLUMN)
    with Client(host, query="code=ana") as tab:
        for number, (source, words) in enumerate(faults.items()):
            save(folder, "ana", source)
            tab.play("7" if number % 2 else "5")
            assert failure(tab).startswith(f"ana.py, {words}")
            save(
                folder,
                "ana",
                f"def choose(board, seconds):\n    print('hi')\n    return {number + 1}\n",
            )
            assert chosen(tab)["notice"] == "ana.py, line 2 printed 'hi'"
            tab.until_ply(2 * number + 2)
        assert tab.moves == list("51725374")
    path.unlink()


def test_a_game_outlives_its_file_and_why_does_not_replay_other_code(host, folder):
    path = save(folder, "ben", CENTER)
    with Client(host, query="side=second&code=ben&depth=1") as tab:
        tab.until_ply(1)
    why = f"/lab/connect-four/why/{tab.id}/1"
    assert host.post(f"/api{why}/tree").ok
    save(folder, "ben", CENTER.replace("row[3]", "row[0]"))
    assert "ben.py has changed" in host.post(f"/api{why}/tree").json()["error"]
    path.unlink()
    assert "ben.py is no longer loaded" in host.get(why).text
    with Client(host, game_id=tab.id) as tab:
        tab.play("4")
        assert "no file called 'ben'" in failure(tab)
        save(folder, "ben", CENTER.replace("row[3]", "row[0]"))
        tab.until_ply(3)
        assert tab.moves == ["4", "4", "1"]
    path.unlink()


def test_others_are_served_while_code_holds_its_interpreter(host, folder, tmp_path):
    """The player cannot move until the other visitor has been served, so no clock is needed."""
    begun, gate = tmp_path / "begun", tmp_path / "gate"
    source = f"""
        import os
        def choose(board, seconds):
            open({str(begun)!r}, "w").write(str(os.getpid()))
            while not os.path.exists({str(gate)!r}):
                pass
            return 3
    """
    path = save(folder, "busy", source)
    with Client(host, query="side=second&code=busy&time=50") as tab:
        assert int(wait_until(lambda: begun.exists() and begun.read_text())) != host.process.pid
        other = host.visitor()
        assert all(other.get(it).ok for it in ("/", "/weights/checkers", "/arena/connect-four"))
        with Client(other, query="side=second&level=1") as game:
            game.until_ply(1)
        assert host.get("/health").json()["searches"] >= 1
        gate.touch()
        tab.until_ply(1)
    assert tab.moves == ["3"]
    path.unlink()


def test_a_feature_is_weighed_and_is_kept_when_its_file_goes(host, folder):
    path = save(folder, "cleo", FEATURES)
    wait_until(lambda: "Stones in the first column." in host.get("/weights/connect-four").text)
    blank = {"name": "Mine", "weights": {"center": 0}}
    made = host.post(f"{WEIGHTS}/sets", {"weights": blank, "origin": blank}).json()
    exported = lambda: host.get("/weights/connect-four/file?weights=Mine").json()  # noqa: E731
    assert "features" not in exported()

    for weight in (5, 0):
        host.request(
            "PATCH", f"{WEIGHTS}/sets/{made['id']}", json={"weights": {"left_edge": weight}}
        )
        assert ("features" in exported()) == bool(weight)

    change = {"weights": {"left_edge": 9}}
    weights = host.request("PATCH", f"{WEIGHTS}/sets/{made['id']}", json=change).json()["weights"]
    position = {"start": "", "moves": ["1", "2"], "weights": weights}
    assert host.post(f"{WEIGHTS}/explain", position | {"typed": {}}).json()["total"] == 9
    assert host.post(f"{WEIGHTS}/prefer", position | {"depth": 1}).json()["info"]["move"] == "1"

    whole = exported()
    path.unlink()
    answer = host.post(f"{WEIGHTS}/explain", position | {"typed": {}}).json()
    assert answer["total"] is None
    assert "cleo.py is not loaded" in answer["faults"]["left_edge"]
    host.request("PATCH", f"{WEIGHTS}/sets/{made['id']}", json={"weights": {"center": 2}})
    assert exported() == whole | {"weights": whole["weights"] | {"center": 2}}


@pytest.mark.slow
def test_a_round_robin_shows_pairings_and_forfeits(host, folder):
    run = start(host, "tournament", {"players": "broken.py\nLevel 1", "games": "2"})
    view = until(host, run, lambda it: it["status"] != "running")
    assert [(it["player"], it["points"]) for it in view["table"]] == [
        ("Level 1", 2),
        ("broken.py", 0),
    ]
    assert all("broken.py, line 2" in it["forfeit"] for it in view["page"])
    assert folder.name not in json.dumps(view)


def test_searches_queue_for_a_bounded_number_of_children(tmp_path, folder):
    services = Services(Config(data=tmp_path, cores=1, public_url="http://class.test"), UserFiles())
    engine, board = Engine(code=folder / "center.py"), Board("connect-four")

    def give_up():
        raise TimeoutError

    def slot(owner, engine=engine):
        return services.child_slot(engine, board, Priority.MOVE, owner, give_up)

    with slot("ana"):
        with pytest.raises(TimeoutError), slot("ana"):
            pass
        with slot("ben"), slot("ben", Engine(depth=1)):  # noqa: SIM117
            with pytest.raises(TimeoutError), slot("cleo"):
                pass
        with slot("cleo"):
            pass
    services.database.close()


@pytest.mark.slow
def test_children_end_with_a_server_that_is_killed(tmp_path):
    mark = tmp_path / "pid"
    source = f"""
        import os, pathlib
        def choose(board, seconds):
            pathlib.Path({str(mark)!r}).write_text(str(os.getpid()))
            while True: pass
    """
    with (
        Server(tmp_path / "data", "--code", str(save(tmp_path, "slow", source))) as server,
        Client(server, query="side=second&code=slow&time=500"),
    ):
        child = psutil.Process(int(wait_until(lambda: mark.exists() and mark.read_text())))
        server.process.kill()
    with suppress(psutil.NoSuchProcess):
        wait_until(lambda: child.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.slow
def test_an_endless_loop_names_its_line_and_move_now_claims_no_choice(host, folder):
    path = save(folder, "loop", "def choose(board, seconds):\n    while True: pass\n")
    with Client(host, query="side=second&code=loop&time=0.01") as tab:
        assert failure(tab).startswith("loop.py, line 2: there was no move")
        tab.ask("configure", query="side=second&code=loop&time=50")
        tab.ask("move_now")
        assert chosen(tab)["reason"].startswith("Was stopped before it had chosen")
    path.unlink()


def test_a_random_move_claims_no_reason(host):
    with Client(host, query="side=second&algorithm=random") as tab:
        assert chosen(tab)["reason"] == "Drawn at random from the 7 legal moves"


@pytest.mark.slow
def test_a_feature_that_fails_stops_its_match_instead_of_losing_it(host, folder):
    path = save(folder, "eve", FEATURES.replace("row[0]", "row[9]"))
    weights = {
        "name": "Eve",
        "weights": {"left_edge": 1},
        "features": {"left_edge": {"code": "eve"}},
    }
    run = start(host, "match", {"weights": weights, "origin": {"center": 1}})
    view = until(host, run, lambda it: it["status"] != "running")
    assert (view["status"], view["games"]) == ("failed", 0)
    assert "eve.py, line 6: IndexError" in view["error"]
    path.unlink()
