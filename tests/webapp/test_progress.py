"""Which games count as one's own play: against a level, and in a review."""

import json
import re

import pytest

from tests.support.friends import alternate, seated
from tests.support.server import Client

GAME = "connect-four"


def results(visitor, game):
    section = re.search(f'progress-{game}">(.*?)<dl', visitor.get("/progress").text, re.S)[1]
    return re.findall(
        r"Level (\d+) (\d+) (\d+) (\d+)", " ".join(re.split(r"(?:<.*?>|\s)+", section))
    )


def review(visitor, address):
    return json.loads(re.search('id="page-data">(.*?)</script>', visitor.get(address).text)[1])


@pytest.mark.parametrize(
    ("game", "start", "winning_move", "first_move"),
    [
        (GAME, "moves=121212", "1", "4"),
        (GAME, "position=121212", "1", "4"),
        ("checkers", "position=B:W18:B15", "15x22", "11-15"),
    ],
)
def test_only_a_whole_game_counts_against_a_level(
    shared_server, game, start, winning_move, first_move
):
    ada = shared_server.visitor()
    with Client(ada, game, f"level=10&{start}") as tab:
        tab.play(winning_move)
        assert tab.state["frames"][-1]["outcome"]["winner"] == 0
    with Client(ada, game, "level=2") as tab:
        tab.play(first_move)
        assert tab.ask("resign", revision=tab.until_ply(2)["revision"]) == {}
    assert results(ada, game) == [("2", "0", "0", "1")]


def test_a_review_knows_whose_each_move_was_and_a_shared_one_hides_the_engine(shared_server):
    ada = shared_server.visitor()
    with Client(ada, query="depth=1&moves=44") as tab:
        tab.play("3")
        tab.until_ply(4)
    token = ada.post("/api/shares", {"kind": "game", "game": GAME, "id": tab.id}).json()["token"]
    own, shared = (review(ada, it) for it in (f"/games/{GAME}/{tab.id}", f"/shared/{token}"))
    assert (own["given_plies"], own["own_plies"], own["opponents"]) == (
        2,
        [3],
        [{"depth": "1"}] * 2,
    )
    assert (shared["given_plies"], shared["own_plies"], shared["opponents"]) == (2, [], [])


def test_a_friends_moves_are_not_ones_own(shared_server):
    with seated(shared_server, moves="12") as tabs:
        alternate(*tabs, "12121")
    plies = [review(it.visitor, f"/games/{GAME}/{it.id}")["own_plies"] for it in tabs]
    assert plies == [[3, 5, 7], [4, 6]]
