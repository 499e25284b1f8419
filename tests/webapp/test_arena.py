import json

import pytest

from search.training.tuning.run import CONFIRMING_GAMES
from tests.support.loaded import FEATURES, save
from tests.support.runs import TUNING, start, until
from tests.support.server import Server
from webapp.pages.arena.runs import GAMES_PER_PAGE


@pytest.mark.slow
def test_a_run_survives_a_pause_and_a_killed_server_unchanged(own_server):
    def course(view):
        return view["weights"], [it["weights"] for it in view["iterations"]], view["page"]

    # The first games of its closing match show that this is the same match.
    unbroken = start(own_server, "tuning", TUNING)
    whole = until(own_server, unbroken, lambda it: len(it["page"]) == GAMES_PER_PAGE)
    own_server.post(unbroken, {"action": "cancel"})
    assert whole["iterations"][0]["weights"] != whole["iterations"][-1]["weights"]

    broken = start(own_server, "tuning", TUNING)
    until(own_server, broken, lambda it: it["iterations"])
    own_server.request("POST", broken, json={"action": "pause"})
    paused_at = len(until(own_server, broken, lambda it: it["status"] == "paused")["iterations"])
    own_server.request("POST", broken, json={"action": "resume"})
    assert (
        until(own_server, broken, lambda it: len(it["iterations"]) > paused_at)["status"]
        == "running"
    )
    own_server.restart()
    finished = until(own_server, broken, lambda it: it["status"] == "finished")
    assert (course(finished), finished["games"]) == (course(whole), CONFIRMING_GAMES)


@pytest.mark.slow
def test_a_round_robin_has_a_table_and_can_be_canceled(server):
    run = start(server, "tournament", {"players": "depth=1\ndepth=1\n\nlevel=5", "games": "4"})
    table = until(server, run, lambda it: it["status"] == "finished")["table"]
    assert sorted(it["player"] for it in table) == ["depth=1 (1)", "depth=1 (2)", "level=5"]
    assert "level=5" in server.get(run.removeprefix("/api") + "/table.csv").text
    endless = start(server, "tournament", {"players": "time=500\ntime=500", "games": "4"})
    server.request("POST", endless, json={"action": "cancel"})
    assert server.get(endless).json()["status"] == "canceled"


@pytest.mark.parametrize(
    ("kind", "message", "words"),
    [
        (
            "tournament",
            {"players": "depth=1\ncommand=ls", "games": "2"},
            "Player 2: There is no setting called 'command'",
        ),
        (
            "tournament",
            {"players": "depth=1\nweights=pyproject.toml", "games": "2"},
            "no preset or saved set",
        ),
        ("tournament", {"players": "depth=1", "games": "2"}, "2 to"),
        ("tuning", TUNING | {"options": {"rate": "-1"}}, "rate"),
        ("tuning", TUNING | {"locked": ["centre"]}, "Did you mean 'center'"),
        ("match", {"weights": {"center": 1}, "origin": {"center": 1}}, "Change one first"),
    ],
)
def test_a_bad_run_is_refused(server, kind, message, words):
    assert (
        words
        in server.request("POST", f"/api/arena/connect-four/{kind}", json=message).json()["error"]
    )


def test_a_damaged_training_run_is_named_and_the_others_are_plotted(tmp_path):
    run = tmp_path / "data" / "networks" / "checkers" / "broken"
    run.mkdir(parents=True)
    (run / "history.json").write_text('{"recipe": {}, "generations": [1]}')
    with Server(tmp_path / "data") as server:
        answer = server.get("/api/arena/checkers/training").json()
    assert list(answer["runs"]) == ["Shipped"]
    assert answer["faults"] == [f"{run / 'history.json'} is damaged."]


def test_a_python_feature_at_zero_is_tuned_only_if_its_file_is_picked(tmp_path):
    weights = {"name": "Mine", "weights": {"center": 3}, "features": {"left_edge": {"code": "ana"}}}
    with Server(tmp_path / "data", "--code", str(save(tmp_path, "ana", FEATURES))) as server:
        assert server.upload("/api/weights/connect-four/import", json.dumps(weights).encode()).ok
        for code in ([], ["ana"]):
            run = start(server, "tuning", TUNING | {"start": "Mine", "code": code})
            assert ("left_edge" in server.get(run).json()["weights"]["weights"]) == bool(code)
