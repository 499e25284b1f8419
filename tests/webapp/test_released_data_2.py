"""What the second release stored opens whole. The server of commit 029f9a6 wrote the fixture."""

import json
import re

import pytest

from tests.support.friends import Friend
from tests.support.released import answers, returning, shaped_like, upgraded_server
from tests.support.server import Client

THEN = answers("version-2")
FRIENDS = THEN["friends"]
GAME = "tic-tac-toe"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with upgraded_server("version-2", tmp_path_factory.mktemp("version-2")) as server:
        yield server


@pytest.fixture
def ada(upgraded):
    return returning(upgraded, THEN["cookies"]["ada"])


@pytest.fixture
def bob(upgraded):
    return returning(upgraded, THEN["cookies"]["bob"])


def page_data(visitor, address):
    return json.loads(re.search('id="page-data">(.*?)</script>', visitor.get(address).text)[1])


def test_the_private_link_leads_to_every_game_and_ended_access_stays_ended(upgraded):
    elsewhere = returning(upgraded, THEN["cookies"]["signed out"])
    assert elsewhere.get(f"/games/{GAME}/export").text == ""
    assert not elsewhere.post("/api/you/restore", {"key": THEN["replaced key"]}).ok
    assert elsewhere.post("/api/you/restore", {"key": THEN["key"]}).ok
    for game, text in THEN["exports"].items():
        assert elsewhere.get(f"/games/{game}/export").text == text


@pytest.mark.parametrize("then", THEN["searches"], ids=lambda it: it["game"])
def test_a_kept_search_is_shown_and_can_be_opened_in_the_lab(ada, then):
    with Client(ada, then["game"], "", then["id"]) as tab:
        assert tab.moves == then["moves"]
        assert shaped_like(then["thought"], tab.ask("thought", ply=2)["thought"]) == then["thought"]
    why = ada.get(f"/lab/{then['game']}/why/{then['id']}/2").text
    assert f'data-testid="lab-choice" data-move="{then["moves"][1]}"' in why


def test_a_review_is_back_without_a_search(ada):
    then = THEN["review"]
    now = page_data(ada, f"/games/{GAME}/{then['id']}")["review"]
    assert shaped_like(then["grades"], now) == then["grades"]


def test_progress_is_counted_and_a_puzzle_goes_on(ada):
    """Ada beat level 10 with one move after six given ones, and resigned to level 2."""
    words = " ".join(re.sub("<.*?>", " ", ada.get("/progress").text).split())
    assert "Lost Level 2 0 0 1 Puzzles solved 1 " in words
    assert "Mistakes mended 1 " in words
    then = THEN["puzzle"]
    state = page_data(ada, f"/puzzles/connect-four?id={then['id']}&round=1")["state"]
    assert (state["is_missed"], len(state["frames"])) == (True, 3)
    step = {"id": then["id"], "round": 1, "played": then["played"], "move": then["last"]}
    assert (
        ada.post("/api/puzzles/connect-four", step | {"action": "move"}).json()["kind"] == "right"
    )


def test_games_between_friends_keep_their_seats_names_and_offers(ada, bob):
    with Friend(bob, FRIENDS["finished"], GAME) as tab:
        assert (tab.friends["seat"], tab.state["players"]) == (1, ["Ada", "Böb"])
        assert (tab.moves, tab.outcome[0]) == (list("14253"), 0)
    assert bob.get(f"/play/{GAME}/{FRIENDS['deleted by one']}").ok
    with Friend(ada, FRIENDS["in play"], GAME) as tab:
        assert (tab.moves, tab.friends["offers"]) == (list("1425"), {"draw": 1})
        assert tab.do("accept", kind="draw") is None
    assert "1425 1/2-1/2" in bob.get(f"/games/{GAME}/export").text
    copy = f"/api/games/{GAME}/{FRIENDS['in play']}"
    assert ada.request("PATCH", copy, json={"deleted": True}).ok


def test_a_link_that_had_ended_does_not_come_back_with_its_game(bob):
    game_id = FRIENDS["deleted by both"]
    assert bob.request("PATCH", f"/api/games/{GAME}/{game_id}", json={"deleted": False}).ok
    assert bob.get(f"/games/{GAME}/{game_id}").ok
    assert bob.get(f"/play/{GAME}/{game_id}").status_code == 404


def test_weights_runs_and_shared_links_are_the_same(upgraded, ada):
    weights = ada.get("/weights/connect-four/file", params={"weights": "Mine"}).json()
    assert shaped_like(THEN["weights"], weights) == THEN["weights"]
    for run, then in THEN["runs"].items():
        assert shaped_like(then, ada.get(f"/api/arena/runs/{run}").json()) == then
    stranger = upgraded.visitor()
    assert [stranger.get(f"/shared/{it}").ok for it in THEN["shares"].values()] == [True] * 3
