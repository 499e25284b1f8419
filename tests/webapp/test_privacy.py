"""On a shared server, nobody reaches another visitor's data or the host's own."""

import itertools
import json
import re
from types import SimpleNamespace

import pytest

from tests.support.forms import BODIES, MESSAGES, send
from tests.support.forms.pages import WEIGHTS
from tests.support.routes import EVENTS, routes
from tests.support.runs import start, until
from tests.support.server import SHARED, Client, Server, Visitor

SECRET = "Zanzibar"
GAME = "connect-four"


def furnish(visitor):
    """One of each thing that can be stored, each with the secret word in it."""
    weights = WEIGHTS | {"name": SECRET}
    saved = visitor.post(f"/api/weights/{GAME}/sets", {"weights": weights, "origin": weights})
    visitor.upload(f"/api/games/{GAME}/import", f"4455 # {SECRET}".encode())
    with Client(visitor, query=f"weights={SECRET}&depth=1") as tab:
        tab.play("4")
        tab.until_ply(2)
    run = start(visitor, "tournament", {"players": f"name={SECRET},depth=1\ndepth=2", "games": "2"})
    until(visitor, run, lambda it: it["status"] == "finished")
    games = re.findall(rf'href="/games/{GAME}/(\w{{12}})"', visitor.get("/games").text)
    assert len(games) == 2
    return SimpleNamespace(
        set=saved.json()["id"],
        played=tab.id,
        games=games,
        run=run.rpartition("/")[2],
        state=tab.state,
    )


def everything(visitor, things):
    paths = [f"/games/{GAME}/export", f"/weights/{GAME}/file?weights={SECRET}"]
    paths += [f"/api/arena/runs/{things.run}", f"/play/{GAME}/{things.played}"]
    answers = [visitor.get(it) for it in paths]
    assert all(it.ok and SECRET in it.text for it in answers)
    return [re.sub(r'"others":\d+', "", it.text) for it in answers]


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A server whose host has data from playing alone, and one visitor with data."""
    data = tmp_path_factory.mktemp("school")
    with Server(data) as alone:
        hosts = furnish(alone)
        before = everything(alone, hosts)
    training = data / "networks" / GAME / SECRET
    training.mkdir(parents=True)
    (training / "history.json").write_text('{"generations": []}')
    with Server(data, *SHARED, "--limit", "messages=10000") as server:
        ada = server.visitor()
        yield SimpleNamespace(server=server, ada=ada, adas=furnish(ada), hosts=hosts)
    assert SECRET not in server.log.read_text()
    with Server(data) as alone:
        assert everything(alone, hosts) == before


def ids_of(school):
    return [
        it
        for things in (school.adas, school.hosts)
        for it in (things.set, things.run, *things.games)
    ]


@pytest.mark.slow
def test_no_route_gives_access_to_anothers_data(school):
    before, eve = everything(school.ada, school.adas), school.server.visitor()
    fixed = {"name": GAME, "view": "tree", "number": 1, "filename": "icon.svg"}
    for (method, rule), target in itertools.product(routes(), ids_of(school)):
        takes_id = bool(rule.arguments - fixed.keys())
        path = rule.build({name: fixed.get(name, target) for name in rule.arguments})[1]
        body = BODIES[rule.endpoint] if method in ("POST", "PATCH") else None
        if rule.endpoint == "sharing.create":
            for kind in ("game", "weights", "run"):
                assert (
                    send(eve, method, path, body | {"kind": kind, "id": target}).status_code == 404
                )
        elif takes_id:
            assert send(eve, method, path, body).status_code == 404, (method, path)
        elif method == "GET":
            assert SECRET not in eve.get(path, params={"id": target}).text, path
        elif target == school.adas.set:
            assert SECRET not in (answer := send(eve, method, path, body)).text, path
            if rule.endpoint.startswith("arena.start_"):
                assert eve.request("DELETE", f"/api{answer.json()['address']}").ok
    assert everything(school.ada, school.adas) == before


@pytest.mark.slow
def test_anothers_weights_cannot_be_had_by_name(school):
    eve = school.server.visitor()
    for path in (f"/weights/{GAME}", f"/weights/{GAME}/file", f"/play/{GAME}"):
        assert eve.get(path, params={"weights": SECRET}).status_code == 400
    for path, message in {
        f"/api/lab/{GAME}/tree": BODIES["lab.tree"] | {"settings": {"weights": SECRET}},
        f"/api/arena/{GAME}/tuning": BODIES["arena.start_tuning"] | {"start": SECRET},
        f"/api/arena/{GAME}/tournament": {"players": f"level=1\nweights={SECRET}", "games": "2"},
    }.items():
        assert "no preset or saved set" in eve.post(path, message).json()["error"]


@pytest.mark.slow
def test_no_event_gives_access_to_anothers_game(school):
    before, eve = everything(school.ada, school.adas), school.server.visitor()
    with Client(school.ada, game_id=school.adas.played) as adas:
        for things, query in itertools.product((school.adas, school.hosts), ("", "side=both")):
            with Client(eve, query=query, game_id=things.played) as tab:
                assert tab.moves == [] if query else "no such game" in tab.joined["error"]
                for event in EVENTS.keys() - {"join"}:
                    known = {"revision": things.state["revision"]}
                    answer = tab.ask(
                        event, **{k: known.get(k, v) for k, v in MESSAGES[event].items()}
                    )
                    is_about_the_tab = event in ("stop_analysis", "watch")
                    assert query or answer == {"error": "Join a game first."} or is_about_the_tab
                assert SECRET not in str(list(tab.states.queue))
        assert (adas.states.empty(), adas.thoughts.empty()) == (True, True)
    assert everything(school.ada, school.adas) == before


def test_a_class_that_opens_one_address_gets_a_game_each(shared_server):
    pupils = {move: shared_server.visitor() for move in "123"}
    for move, pupil in pupils.items():
        with Client(pupil, game_id="a" * 12) as tab:
            tab.play(move)
    for move, pupil in pupils.items():
        with Client(pupil, game_id="a" * 12) as tab:
            assert tab.moves == [move]


@pytest.mark.slow
def test_a_forged_or_missing_cookie_is_nobodys(school):
    eve = Visitor(school.server)
    with pytest.raises(ConnectionRefusedError, match="Allow cookies"):
        Client(eve)
    [(name, value)] = school.ada.http.cookies.items()
    forged = {"Cookie": f"{name}={value.rpartition('.')[0]}.{'A' * 27}"}
    answer = eve.get("/games", headers=forged)
    assert SECRET not in answer.text
    assert re.search("HttpOnly.*SameSite=Lax", answer.headers["Set-Cookie"])
    assert SECRET in eve.get("/games", headers={"Cookie": school.ada.cookie}).text


@pytest.mark.slow
def test_the_private_link_carries_everything_to_another_browser(school):
    [key] = re.findall(r'value="http://class.test/you/restore#(.*?)"', school.ada.get("/you").text)
    phone = school.server.visitor()
    assert "cut short" in phone.post("/api/you/restore", {"key": key[:-5]}).json()["error"]
    assert phone.post("/api/you/restore", {"key": key}).ok
    assert everything(phone, school.adas) == everything(school.ada, school.adas)
    phone.post("/api/you/leave")
    assert SECRET not in phone.get("/games").text
    log = school.server.log.read_text()
    assert "private link" in log
    assert key not in log


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["game", "weights", "run"])
def test_a_shared_link_can_be_read_and_copied_until_it_is_revoked(school, kind):
    ada, bob = school.ada, school.server.visitor()
    before = everything(ada, school.adas)
    target = {"game": school.adas.played, "weights": school.adas.set, "run": school.adas.run}[kind]
    token = ada.post("/api/shares", {"kind": kind, "game": GAME, "id": target}).json()["token"]
    assert "Make a copy" in bob.get(f"/shared/{token}").text
    assert SECRET in bob.get(f"{'/api' * (kind == 'run')}/shared/{token}").text
    assert bob.get(f"/shared/{token}/games/1").ok == (kind == "run")
    for method, rule in routes():
        if rule.arguments & {"game_id", "set_id", "run_id"} or (
            method == "DELETE" and rule.arguments
        ):
            path = rule.build(
                {it: {"name": GAME, "number": 1}.get(it, token) for it in rule.arguments}
            )
            assert send(bob, method, path[1], BODIES.get(rule.endpoint)).status_code == 404

    copy = bob.post(f"/api/shared/{token}/copy").json()["address"]
    assert token in ada.get("/you").text
    assert ada.request("DELETE", f"/api/shares/{token}").ok
    assert bob.get(f"/shared/{token}").status_code == 404
    assert SECRET in bob.get(f"{copy}/games/1" if kind == "run" else copy).text
    assert token not in school.server.log.read_text()

    old_cookie = {"Cookie": bob.cookie}
    assert bob.request("DELETE", "/api/you").ok
    assert not bob.get(copy, headers=old_cookie).ok
    assert everything(ada, school.adas) == before


def test_a_server_for_one_has_no_cookies_or_links(server):
    assert "Set-Cookie" not in server.get("/").headers
    assert server.get("/you").status_code == 404
    assert "yours alone" in json.dumps(server.post("/api/shares", BODIES["sharing.create"]).json())
