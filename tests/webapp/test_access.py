"""Signing out, replacing the private link and erasing end every way in that they should."""

import re
import time
from unittest import mock

import pytest

from search.records.record import GameRecord
from tests.support.server import Client, wait_until
from webapp.app import create_app
from webapp.config import Config
from webapp.errors import NotFoundError
from webapp.limits import Limits
from webapp.storage.access import Access, Pass
from webapp.storage.database import Database
from webapp.storage.shelf import Shelf

IMPORT = "/api/games/connect-four/import"


def key_of(visitor):
    return re.search(r'/you/restore#(.*?)"', visitor.get("/you").text)[1]


def sees_the_game(visitor, **options):
    return "Zanzibar" in visitor.get("/games", **options).text


@pytest.fixture
def two_browsers(shared_server):
    laptop, phone = shared_server.visitor(), shared_server.visitor()
    laptop.upload(IMPORT, b"44 # Zanzibar")
    assert phone.post("/api/you/restore", {"key": key_of(laptop)}).ok
    assert sees_the_game(phone)
    return laptop, phone


def test_replacing_the_link_ends_the_old_one_and_signs_out_the_other_browsers(
    shared_server, two_browsers
):
    laptop, phone = two_browsers
    old_key, old_cookie = key_of(laptop), {"Cookie": laptop.cookie}
    new_key = laptop.post("/api/you/link").json()["link"].partition("#")[2]
    assert "signed out" in phone.post("/api/you/link").json()["error"]
    assert not sees_the_game(phone)
    assert "no longer works" in phone.post("/api/you/restore", {"key": old_key}).json()["error"]
    # The answer may be lost on its way, and the browser that asked must still get in.
    assert sees_the_game(laptop, headers=old_cookie)
    assert key_of(laptop) == new_key

    assert phone.post("/api/you/restore", {"key": new_key}).ok
    phone.post("/api/you/link")
    assert (sees_the_game(phone), sees_the_game(laptop)) == (True, False)


def test_signing_out_ends_that_browsers_cookie_and_no_other(two_browsers):
    laptop, phone = two_browsers
    old_cookie = {"Cookie": laptop.cookie}
    with Client(phone) as tab:
        laptop.post("/api/you/leave")
        tab.play("4")
    assert not sees_the_game(laptop, headers=old_cookie)
    assert sees_the_game(phone)


@pytest.mark.parametrize(
    ("actor", "method", "path"),
    [(0, "POST", "/api/you/leave"), (1, "POST", "/api/you/link"), (1, "DELETE", "/api/you")],
)
def test_an_open_game_closes_with_its_access(two_browsers, actor, method, path):
    laptop, told = two_browsers[0], []
    before = mock.Mock(url=laptop.url, cookie=laptop.cookie)
    with Client(laptop) as tab:
        tab.socket.on("signed_out", told.append)
        tab.play("4")
        assert two_browsers[actor].request(method, path, json={}).ok
        wait_until(lambda: told and not tab.socket.connected)
    with pytest.raises(ConnectionRefusedError, match="signed out"):
        Client(before, game_id=tab.id)


def test_work_under_way_stores_nothing_after_an_erasure(tmp_path):
    database = Database(tmp_path)
    shelf = Shelf(database, "ada", Limits())
    Access(database).erase("ada")
    with pytest.raises(NotFoundError, match="erased"):
        shelf.games.add([GameRecord.of_moves("connect-four", "", ["4"], "*", {})])
    assert shelf.bytes_used() == 0


def test_what_has_ended_stays_ended_after_a_restart(tmp_path):
    access = Access(Database(tmp_path))
    access.sign_out("school")
    access.replace_link("bob", "laptop")
    passes = Pass("ada", "school"), Pass("ada", "home"), Pass("bob", "phone"), Pass("bob", "laptop")
    assert list(map(Access(Database(tmp_path)).admits, passes)) == [False, True, False, True]


def test_a_visitor_outlasts_a_clock_that_is_set_back(tmp_path):
    browser = create_app(Config(data=tmp_path, public_url="http://class.test")).test_client()
    with mock.patch("time.time", return_value=time.time() + 30):
        before = re.search(r"Visitor \w+", browser.get("/you").text)[0]
    assert before in browser.get("/you").text


def test_a_deleted_games_link_does_not_come_back_with_the_game(shared_server):
    ada = shared_server.visitor()
    ada.upload(IMPORT, b"44 # Zanzibar")
    game = re.search(r'/games/connect-four/(\w{12})"', ada.get("/games").text)[1]
    shared = {"kind": "game", "game": "connect-four", "id": game}
    link = f"/shared/{ada.post('/api/shares', shared).json()['token']}"
    assert ada.get(link).ok
    ada.request("PATCH", f"/api/games/connect-four/{game}", json={"deleted": True})
    ada.upload(IMPORT, b"44 # Zanzibar")
    assert (sees_the_game(ada), ada.get(link).status_code) == (True, 404)
