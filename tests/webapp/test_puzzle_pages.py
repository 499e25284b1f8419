"""Attempts and progress are kept once, for their visitor alone, and for good."""

import json
import re
import sqlite3

import pytest

from search.coach.puzzles.puzzle import stock
from search.core.catalog import find_game
from tests.support.puzzles import in_stock
from tests.support.server import SHARED, Client, Server

GAME = "connect-four"
NAME, PUZZLE, WRONG = in_stock(GAME, "win in 2")
FIRST, REPLY, LAST = PUZZLE.solution


def opened(visitor, address=f"/puzzles/{GAME}"):
    page = visitor.get(address).text
    return json.loads(re.search('id="page-data">(.*?)</script>', page)[1])["state"]


def step(visitor, move="", played=(), action="move", **more):
    message = {"id": NAME, "round": 1, "played": list(played), "action": action, "move": move}
    return visitor.post(f"/api/puzzles/{GAME}", message | more).json()


def solve(visitor, name, solution):
    for ply in range(0, len(solution), 2):
        state = step(visitor, solution[ply], solution[:ply], id=name)["state"]
    return state


def progress(visitor):
    section = re.search(f'progress-{GAME}">(.*?)</section>', visitor.get("/progress").text, re.S)
    return " ".join(re.sub("<.*?>", " ", section[1]).split())


def lose(visitor):
    """Red leaves Yellow's three in column 2 unblocked."""
    with Client(visitor, query="level=3&moves=121232") as tab:
        tab.play("7")
        tab.until(lambda state: state["frames"][-1]["outcome"])
    return tab.id


def test_a_step_that_is_sent_twice_counts_once(shared_server):
    ada = shared_server.visitor()
    assert step(ada, FIRST)["kind"] == "right"
    again = step(ada, FIRST)
    assert ("kind" in again, len(again["state"]["frames"])) == (False, 3)
    for _ in range(2):
        state = step(ada, LAST, [FIRST, REPLY])["state"]
        assert (state["task"], state["achievement"]["solved"]) == ("", 1)
    assert step(ada, WRONG)["state"] == step(ada, WRONG, round=2)["state"] == state


def test_a_miss_cannot_be_undone_by_a_reload_and_an_illegal_move_is_no_miss(shared_server):
    ada = shared_server.visitor()
    assert "not a column" in step(ada, "9")["error"]
    assert opened(ada, f"/puzzles/{GAME}?id={NAME}")["is_missed"] is False
    assert step(ada, WRONG)["kind"] == "wrong"
    assert (opened(ada)["id"], opened(ada)["is_missed"]) == (NAME, True)
    step(ada, FIRST)
    achievement = step(ada, LAST, [FIRST, REPLY])["state"]["achievement"]
    assert achievement == {"solved": 0, "missed": 1, "difficulty": 1}


def test_a_puzzle_whose_solution_was_shown_comes_back_afresh(shared_server):
    ada, given = shared_server.visitor(), []
    for _ in range(5):
        given.append(state := opened(ada))
        step(ada, action="solution", id=state["id"], round=state["round"])
    assert len({it["id"] for it in given}) == 4
    assert (state["id"], state["round"], len(state["frames"])) == (given[0]["id"], 2, 1)


def test_a_skip_costs_nothing_and_undoes_no_miss(shared_server):
    ada = shared_server.visitor()
    first = opened(ada)["id"]
    assert step(ada, action="skip", id=first)["state"]["achievement"]["missed"] == 0
    given = [opened(ada)["id"]]
    step(ada, action="hint", id=given[0])
    for _ in range(4):
        step(ada, action="skip", id=given[-1])
        given.append((state := opened(ada))["id"])
    assert len({first, *given}) == 5
    assert (state["id"], state["round"], state["achievement"]["missed"]) == (given[0], 2, 1)


def test_an_idea_opens_with_its_introduction_and_then_gives_its_easiest_puzzles(shared_server):
    ada, address = shared_server.visitor(), f"/puzzles/{GAME}?theme=stacked threats"
    puzzles = {key: it for key, it in stock(find_game(GAME)).items() if it.idea}
    for key in [key for key, it in puzzles.items() if it.idea == "two threats at once"][:2]:
        solve(ada, key, puzzles[key].solution)
    page = ada.get(address).text
    assert "Start the puzzles" in page
    first = re.search('id="begin".*?id=([0-9a-f]+)', page)[1]
    assert opened(ada, f"{address}&id={first}")["point"] == ""
    state = solve(ada, first, puzzles[first].solution)
    assert f"on top of another in column {puzzles[first].solution[-1]}," in state["point"]
    second = puzzles[opened(ada, address)["id"]]
    assert (state["achievement"]["difficulty"], second.difficulty) == (2, 1)
    assert second.idea == "stacked threats"
    assert "1 of " in ada.get(f"/puzzles/{GAME}/introduction?theme=stacked threats").text


def test_bad_addresses_and_games_without_puzzles_are_explained(server):
    assert "Tic-tac-toe has no puzzles" in server.get("/puzzles/tic-tac-toe").text
    assert (
        "has no puzzles"
        in server.post(
            "/api/puzzles/tic-tac-toe", {"id": NAME, "round": 1, "played": [], "action": "hint"}
        ).json()["error"]
    )
    assert "Did you mean" in server.get("/puzzles/checkers?theme=endings").text
    assert "Did you mean" in server.get("/puzzles/checkers/introduction?theme=endings").text
    assert "has no puzzles" in server.get("/puzzles/tic-tac-toe/introduction").text
    assert opened(server, "/puzzles/checkers?theme=ending")["task"]
    assert server.get(f"/puzzles/checkers?id={NAME}").status_code == 404


@pytest.mark.slow
def test_progress_is_private_survives_a_restart_and_is_erased(tmp_path):
    with Server(tmp_path / "data", *SHARED) as server:
        ada, eve = server.visitor(), server.visitor()
        step(ada, FIRST)
        step(ada, LAST, [FIRST, REPLY])
        game_id = lose(ada)
        for query in ("level=3", "level=3&depth=2"):
            with Client(ada, query=query) as tab:
                tab.play("4")
                tab.ask("resign", revision=tab.until_ply(2)["revision"])
        server.kill()
        server.start(wait=False)
        assert "Lost Level 3 0 0 1 Puzzles solved 1 " in progress(ada)
        assert "no game against a level yet. Puzzles solved 0 " in progress(eve)
        assert eve.get(f"/puzzles/{GAME}/mistakes?from={game_id}").status_code == 404
        assert ada.request("DELETE", "/api/you").ok
    database = sqlite3.connect(server.data / "plyglass.db")
    assert database.execute("SELECT * FROM puzzle_attempts").fetchall() == []
    database.close()
