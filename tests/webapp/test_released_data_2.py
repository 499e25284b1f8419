"""What the second release stored opens whole. The server of commit 029f9a6 wrote the fixture."""

import contextlib
import json
import re

import pytest

from tests.support.friends import Friend, alternate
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


@pytest.fixture(scope="module")
def friends(upgraded):
    return {name: returning(upgraded, THEN["cookies"][name]) for name in ("cy", "dee")}


def tab_on(name, visitor):
    return Friend(visitor, THEN["rooms"][name]["id"], THEN["rooms"][name]["game"])


def library(visitor):
    rows = re.findall('<span class="what">(.*?)</li>', visitor.get("/games").text, re.S)
    return [" ".join(re.sub("<.*?>", " ", it).split()) for it in rows]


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
def test_a_stored_search_is_shown_and_can_be_opened_in_the_lab(ada, then):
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
    with Friend(ada, FRIENDS["in play"], GAME) as tab:
        assert (tab.moves, tab.friends["offers"]) == (list("1425"), {"draw": 1})
        assert tab.do("accept", kind="draw") is None
    assert "1425 1/2-1/2" in bob.get(f"/games/{GAME}/export").text
    copy = f"/api/games/{GAME}/{FRIENDS['in play']}"
    assert ada.request("PATCH", copy, json={"deleted": True}).ok


def test_an_old_invitation_has_ended(ada):
    assert ada.get(f"/play/{GAME}/{FRIENDS['invitation']}").status_code == 404


def test_every_room_looks_as_it_did_and_play_goes_on(friends):
    assert {name: library(it) for name, it in friends.items()} == THEN["libraries"]
    for room, then in THEN["rooms"].items():
        for name, seen in then["seen"].items():
            with tab_on(room, friends[name]) as tab:
                state, outcome = tab.now(), tab.outcome
                offers = {"possible_offers": state["possible_offers"]}
                assert seen == {
                    "players": state["players"],
                    "moves": tab.moves,
                    "outcome": outcome and list(outcome),
                    "legal": len(state["legal"]),
                    "friends": state["friends"] and state["friends"] | offers,
                }, room

    @contextlib.contextmanager
    def tabs(room):
        with tab_on(room, friends["cy"]) as cy, tab_on(room, friends["dee"]) as dee:
            yield cy, dee

    with tabs("waiting") as (cy, dee):
        assert (dee.do("accept", kind="help"), dee.do("move", move="5")) == (None, None)
        assert (cy.friends["has_help"], cy.moves) == (True, list("4435"))
    with tabs("offers pending") as (cy, dee):
        assert dee.do("accept", kind="take_back") is None
        assert (bool(cy.now()["legal"]), cy.moves) == (True, ["11-15", "23-19", "8-11"])
    with tabs("rematch offered") as (cy, dee):
        assert cy.do("accept", kind="rematch") is None
        with Friend(dee.visitor, dee.friends["rematch"]) as again:
            assert again.friends["seat"] == 1
    with tabs("rematch") as (cy, dee):
        alternate(cy, dee, "343434")
    with tabs("won before the guest came"):
        pass
    ended = [it.partition(" · ")[0] for it in library(friends["dee"]) if it.endswith("Delete")]
    assert ended[:2] == ["Friend – You Lost in 4 moves", "You – Cy Won in 4 moves"]
    assert len(ended) == 5


def test_a_link_ends_with_the_copy_that_was_left(bob):
    game_id = FRIENDS["deleted by one"]
    assert bob.get(f"/play/{GAME}/{game_id}").ok
    assert bob.request("PATCH", f"/api/games/{GAME}/{game_id}", json={"deleted": True}).ok
    assert bob.get(f"/play/{GAME}/{game_id}").status_code == 404


def test_a_copy_knows_whose_moves_were_whose(ada, bob):
    copies = [page_data(it, f"/games/{GAME}/{FRIENDS['finished']}") for it in (ada, bob)]
    assert [it["own_plies"] for it in copies] == [[1, 3, 5], [2, 4]]


def test_a_link_that_had_ended_does_not_come_back_with_its_game(bob):
    game_id = FRIENDS["deleted by both"]
    assert bob.request("PATCH", f"/api/games/{GAME}/{game_id}", json={"deleted": False}).ok
    assert bob.get(f"/games/{GAME}/{game_id}").ok
    assert bob.get(f"/play/{GAME}/{game_id}").status_code == 404


def test_weights_runs_and_shared_links_are_the_same(upgraded, ada):
    weights = ada.get("/weights/connect-four/file", params={"weights": "Mine"}).json()
    assert shaped_like(THEN["weights"], weights) == THEN["weights"]
    for run, answer in THEN["runs"].items():
        # The titles of features are not stored with a run.
        then = {name: it for name, it in answer.items() if name != "titles"}
        assert shaped_like(then, ada.get(f"/api/arena/runs/{run}").json()) == then
    stranger = upgraded.visitor()
    assert [stranger.get(f"/shared/{it}").ok for it in THEN["shares"].values()] == [True] * 3
