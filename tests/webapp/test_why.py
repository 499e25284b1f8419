"""Why? gives the very search that played a move, and nothing that differs from it."""

import contextlib
import json
import re
import sqlite3
import zlib

import pytest

from tests.support.server import Client, Server

NOISY = "depth=3&weights=hand-set&noise=130"
PLAYERS = [
    *(("connect-four", f"level={level}") for level in range(1, 11)),
    *(("checkers", f"level={level}") for level in (1, 4, 8, 10)),
    *((game, NOISY) for game in ("connect-four", "checkers")),
    ("checkers", "algorithm=minimax&depth=4"),
    ("checkers", "algorithm=alphabeta&time=0.03&noise=20"),
    ("checkers", "algorithm=pvs&time=0.03"),
    ("checkers", "algorithm=best&nodes=30000"),
    ("checkers", "algorithm=mcts&time=0.03"),
    ("connect-four", "algorithm=best&nodes=30000&book=off"),
    ("connect-four", "algorithm=mcts&rollouts=300"),
    ("connect-four", "algorithm=puct&rollouts=60"),
]


def first_move(visitor, game, query):
    """The address of Why? for the engine's first move, and the thought that the game showed."""
    with Client(visitor, game, f"side=second&{query}") as tab:
        shown = tab.thought(lambda it: it["stage"] == "done")
        tab.ask("move_now")  # It has chosen, and would only wait out its time.
        tab.play(tab.until_ply(shown["ply"] + 1)["legal"][0]["last"]["move"])
    for row in shown["own"]["depths"]:
        row.pop("sizes", None)  # Only the live picture grows by them.
    return f"/lab/{game}/why/{tab.id}/{shown['ply'] + 1}", shown


def answer(visitor, address):
    page = visitor.get(address).text
    [move] = re.findall('data-testid="lab-choice" data-move="(.*?)"', page)
    [data] = re.findall('id="page-data">(.*?)</script>', page)
    return move, json.loads(data)["thought"]["own"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Games that went on for a move, on a server that has been restarted since."""
    with Server(tmp_path_factory.mktemp("why")) as server:
        games = {}
        for player in PLAYERS:
            address, shown = games[player] = first_move(server, *player)
            assert answer(server, address) == (shown["move"], shown["own"])
        server.restart()
        yield server, games


@pytest.mark.slow
@pytest.mark.parametrize("player", PLAYERS, ids=" ".join)
def test_why_has_the_games_move_and_figures_and_repeats_its_search(played, player):
    server, (address, shown) = played[0], played[1][player]
    info = shown["own"]["info"]
    rows = [it for it in shown["own"]["depths"] if not it["solver_range"]]
    assert answer(server, address) == (shown["move"], shown["own"])
    if info["source"] != "search":
        outcomes = server.post(f"/api{address}/outcomes").json()["candidates"]
        results = {it["move"]: it["proven"] for it in outcomes}
        assert results == dict(
            zip("1234567", ["loss", "loss", "draw", "win", "draw", "loss", "loss"], strict=True)
        )
    elif info["rollouts"]:
        question = {"rollouts": str(info["rollouts"]), "check": True}
        last = server.post(f"/api{address}/mcts", question).json()
        root = last["levels"][0]
        visits = {
            it["move"]: it["visits"] + (it["move"] == root["chosen"]) for it in root["choices"]
        }
        assert visits == {it["move"]: it["visits"] for it in info["candidates"]}
        assert last["move"] == shown["move"]
    else:
        tree = server.post(f"/api{address}/tree").json()
        assert (tree["info"]["pv"], tree["nodes"]["value"][0]) == (info["pv"], info["score"])
        nodes = tree["nodes"]["role"].count("") + sum(tree["nodes"]["unrecorded"])
        assert nodes == rows[-1]["nodes"] - sum(it["nodes"] for it in rows[-2:-1])


@pytest.mark.slow
@pytest.mark.parametrize("game", ["connect-four", "checkers"])
def test_a_noisy_score_is_its_features_and_its_misjudgment(played, game):
    server, (address, shown) = played[0], played[1][game, NOISY]
    lines = server.post(f"/api{address}/moves").json()["candidates"]
    assert {it["move"]: it["score"] for it in lines}[shown["move"]] == shown["own"]["info"]["score"]
    assert any(it["misjudgment"] for it in lines)
    for line in lines:
        features = sum(points for _, points in line["features"].values())
        assert features + line["misjudgment"] == pytest.approx(line["score"])


@pytest.mark.slow
def test_a_move_that_tied_is_said_to_have_been_passed_over_by_the_seed(played):
    # On the empty board no move makes a two, so at level 1 they all tie.
    server, (address, shown) = played[0], played[1]["connect-four", "level=1"]
    lines = server.post(f"/api{address}/moves").json()["candidates"]
    notes = [" ".join(it["answer"]["notes"]) for it in lines if it["move"] != shown["move"]]
    assert len(notes) == 6
    assert all("The seed picked" in it and "met first" not in it for it in notes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "view", "question"),
    [
        (NOISY, "tree", {}),
        ("algorithm=mcts&rollouts=99", "mcts", {"rollouts": "1", "check": True}),
    ],
)
def test_a_replay_that_differs_from_the_record_is_not_shown(played, query, view, question):
    server = played[0]
    address, _ = first_move(server, "connect-four", query)
    where = "WHERE ply = 1 AND game_id = ?", address.split("/")[-2]
    with contextlib.closing(sqlite3.connect(server.data / "plyglass.db")) as database, database:
        [[packed]] = database.execute(f"SELECT packed FROM thoughts {where[0]}", where[1:])
        kept = json.loads(zlib.decompress(packed))
        kept["recipe"]["seed"] += 1
        packed = zlib.compress(json.dumps(kept).encode())
        database.execute(f"UPDATE thoughts SET packed = ? {where[0]}", (packed, where[1]))
    assert "came out differently" in server.post(f"/api{address}/{view}", question).json()["error"]


def test_of_a_large_search_the_same_top_is_shown_below_every_move(server):
    address, _ = first_move(server, "connect-four", "algorithm=minimax&depth=6&quiescence=off")
    plies = server.post(f"/api{address}/tree").json()["nodes"]["ply"]
    assert [plies.count(it) for it in range(6)] == [1, 7, 49, 343, 2401, 0]


def test_a_search_by_several_threads_says_that_only_its_top_is_kept(server):
    address, shown = first_move(server, "checkers", "algorithm=pvs&depth=5&threads=2")
    assert answer(server, f"{address}/steps")[0] == shown["move"]
    assert "Only the top" in server.get(address).text
    assert "Only the top" in server.post(f"/api{address}/tree").json()["error"]


def test_a_persons_move_offers_a_new_search_and_names_no_choice(server):
    address, _ = first_move(server, "connect-four", "level=1")
    page = server.get(f"{address[:-1]}2").text
    assert "Run a new search" in page
    assert "lab-choice" not in page
    assert server.get(f"{address[:-1]}9").status_code == 404


def test_a_move_whose_search_was_not_kept_says_so(server):
    address, _ = first_move(server, "connect-four", "level=1")
    with contextlib.closing(sqlite3.connect(server.data / "plyglass.db")) as database, database:
        database.execute("DELETE FROM thoughts WHERE game_id = ?", [address.split("/")[-2]])
    page = server.get(address).text
    assert "search was not kept" in page
    assert "Run a new search" in page


def test_only_the_games_owner_can_ask_why(shared_server):
    ada, eve = shared_server.visitor(), shared_server.visitor()
    address, _ = first_move(ada, "connect-four", "level=1")
    assert [it.get(address).status_code for it in (ada, eve)] == [200, 404]
    assert [it.post(f"/api{address}/tree").status_code for it in (ada, eve)] == [200, 404]
