import json
import re
from types import SimpleNamespace

import pytest

from webapp.app import create_app
from webapp.config import Config
from webapp.errors import LimitError
from webapp.limits import Limits
from webapp.play.absences import SECONDS_TO_WAIT
from webapp.security.admission import WAITING_IN_A_RUSH, Admission, FullError
from webapp.security.waiting_list import MOST_WAITING


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def hall(clock):
    """Makes the admission of a server that starts now."""
    return lambda seats, tabs=99: Admission(
        Limits(all_players=seats, all_tabs=tabs), lambda: clock.now
    )


def places(admission, names):
    """Each asks in turn. 0 is a seat."""
    return [wait.place if (wait := admission.ask(it)) else 0 for it in names]


def keep_asking(admission, clock, names, seconds):
    for _ in range(seconds):
        clock.now += 1
        places(admission, names)


def test_the_first_to_come_is_the_first_seated_whoever_asks_first(hall, clock):
    admission = hall(1)
    admission.enter("a")
    assert places(admission, "bcdcb") == [1, 2, 3, 2, 1]
    admission.leave("a")
    keep_asking(admission, clock, "bcd", 59)
    clock.now += 2
    assert places(admission, "edc") == [3, 2, 1]
    with pytest.raises(FullError):
        admission.enter("c")
    assert places(admission, "bcde") == [0, 1, 2, 3]
    assert admission.seated() == {"b": 0}


@pytest.mark.parametrize(("seconds", "after"), [(20, [1, 2, 3]), (150, [3, 1, 2])])
def test_one_who_stops_asking_holds_nobody_up_and_has_a_while_to_come_back(
    hall, clock, seconds, after
):
    admission = hall(1)
    admission.enter("a")
    places(admission, "bcd")
    keep_asking(admission, clock, "cd", 10)
    assert admission.waiting() == list("bcd")
    keep_asking(admission, clock, "cd", seconds - 10)
    assert places(admission, "cd") == [1, 2]
    assert places(admission, "bcd") == after


def test_a_seat_is_kept_for_as_long_as_its_player_is_about(hall, clock):
    admission = hall(1)
    admission.enter("a")
    admission.leave("a")
    for _ in range(5):
        keep_asking(admission, clock, "b", 50)
        assert admission.keep("a")
    admission.enter("a")
    keep_asking(admission, clock, "b", 500)
    assert (admission.seated(), admission.waiting()) == ({"a": 1}, ["b"])


def test_others_tabs_never_cost_a_player_their_seat(hall):
    admission = hall(5, tabs=2)
    admission.enter("a")
    admission.leave("a")
    admission.enter("b")
    admission.enter("b")
    assert places(admission, "c") == [1]
    admission.enter("a")
    with pytest.raises(LimitError, match="Close another"):
        admission.enter("a")
    assert admission.tab_count == 3


def test_the_queue_is_bounded_and_so_is_its_asking_which_is_not_in_step(hall):
    admission = hall(1)
    admission.enter("a")
    waits = [admission.ask(str(it)) for it in range(MOST_WAITING + 200)]
    assert [it.place for it in waits] == [*range(1, MOST_WAITING + 1), *[None] * 200]
    assert len(admission.waiting()) == MOST_WAITING
    assert sum(1 / it.seconds for it in waits[:1000]) < 110
    assert waits[0].seconds < 3
    assert len({round(it.seconds) for it in waits[1000:]}) > 10


def test_after_a_restart_the_seated_come_first_and_the_queue_keeps_its_order(hall, clock):
    before = hall(1)
    before.enter("a")
    numbers = {it: before.ask(it).number - 10**9 for it in "bc"}  # As if a second ago.
    after = hall(1)
    assert after.ask("c", numbers["c"]).place == 1
    assert places(after, "d") == [2]
    assert after.ask("b", numbers["b"]).place == 1
    clock.now += 5
    after.enter("a", is_returning=True)
    keep_asking(after, clock, "bcd", 60)
    assert (after.seated(), after.waiting()) == ({"a": 1}, list("bcd"))
    with pytest.raises(FullError):
        after.enter("e", is_returning=True)
    assert after.ask("f", numbers["b"] - 1).place == 5


def test_a_returning_tab_is_seated_even_if_a_newcomer_was_quicker(hall):
    admission = hall(1)
    admission.enter("newcomer")
    admission.enter("a", is_returning=True)
    assert admission.seated() == {"newcomer": 1, "a": 1}


def wait_on(page):
    found = re.search(r'id="wait">(.*?)</script>', page.text)
    return found and json.loads(found[1])


@pytest.fixture
def app(tmp_path, clock):
    """It has one seat."""
    config = Config("0.0.0.0", tmp_path, shared_limits=Limits(all_players=1))
    app = create_app(config, lambda: clock.now)
    yield app
    app.extensions["plyglass"].database.close()


def test_pages_take_seats_and_a_ticket_holds_a_place(app, clock):
    ada, bob = app.test_client(), app.test_client()
    invitation = ada.get("/play/checkers?side=friend").location
    wait = wait_on(bob.get(invitation))
    assert wait["place"] == wait_on(bob.get("/play/checkers"))["place"] == 1
    for bad in (wait["address"].replace(".", "0.", 1), "/api/queue/", "/api/queue/é.1.x"):
        assert bob.get(bad).status_code == 400

    def place_after(seconds):
        for _ in range(seconds // 10):
            clock.now += 10
            answer = bob.get(wait["address"]).json
        return answer["place"]

    assert place_after(50) == 1
    ada.get("/games")
    assert place_after(50) == 1
    ada.get("/status")  # It refreshes itself, with nobody there.
    assert place_after(20) == 0
    assert 'id="status"' in bob.get(invitation).text
    assert wait_on(ada.get(invitation))["place"] == 1


def test_in_a_rush_the_front_page_is_the_queue_for_newcomers_alone(app):
    ada, bob = app.test_client(), app.test_client()
    ada.get("/play/checkers")
    assert "Play Checkers" in bob.get("/").text
    for _ in range(WAITING_IN_A_RUSH):
        app.test_client().get("/play/checkers")
    late = app.test_client()
    places = [wait_on(late.get(it))["place"] for it in ("/", "/", "/play/checkers")]
    assert places == [WAITING_IN_A_RUSH + 1] * 3
    assert all("Play Checkers" in it.get("/").text for it in (ada, bob))
    assert not re.search(r'(src|<link[^>]* href)="/', late.get("/").text)


def test_a_socket_waits_in_the_same_queue_unless_it_is_returning(app):
    ada, bob, admission = app.test_client(), app.test_client(), app.extensions["door"].admission
    ada.get("/play/checkers")
    bob.get("/games")

    def connects(is_returning):
        auth = {"is_returning": is_returning}
        tab = app.extensions["socketio"].test_client(app, auth=auth, flask_test_client=bob)
        return tab.is_connected()

    assert not connects(False)
    assert len(admission.waiting()) == 1
    assert connects(True)
    assert (admission.waiting(), len(admission.seated())) == ([], 2)


def test_a_seat_is_kept_for_as_long_as_a_friend_must_wait_for_its_player(tmp_path, clock):
    app = create_app(Config("0.0.0.0", tmp_path), lambda: clock.now)
    browsers = [app.test_client() for _ in range(3)]  # The third only watches.
    invitation = browsers[0].get("/play/checkers?side=friend").location
    game = {"game": "checkers", "id": invitation.rpartition("/")[2], "query": ""}
    tabs, admission = [], app.extensions["door"].admission
    for browser in browsers:
        browser.get(invitation)
        tabs.append(app.extensions["socketio"].test_client(app, flask_test_client=browser))
        assert tabs[-1].emit("join", game, callback=True) == {}
    for tab in tabs:
        tab.disconnect()
    clock.now += SECONDS_TO_WAIT - 5
    assert len(admission.seated()) == 2
    clock.now += 10
    assert admission.seated() == {}
    app.extensions["plyglass"].database.close()


def test_anyone_sees_the_counts_and_only_the_host_the_names(app):
    services, onlooker = app.extensions["plyglass"], app.test_client()
    pages = [app.test_client().get("/play/checkers", follow_redirects=True) for _ in range(3)]
    names = [re.search(r'data-visitor="(\w{6})"', it.text)[1] for it in pages]
    services.kernels.warmed_up.set()
    assert "The server is full" in onlooker.get("/status").text
    services.figures.replies.add(1.5)
    services.figures.shed.add("replays")
    health = onlooker.get("/health").json
    assert [health[it] for it in ("seats", "seated", "tabs", "waiting")] == [1, 1, 0, 2]
    assert (health["replies_late"]["p95"], health["shed"]["replays"]) == (1.5, 1)

    def seen_with(key):
        page = onlooker.get("/status", query_string={"key": key}).text
        assert "falling behind" in page
        return re.findall(r'<li class="sunken">(\w+)', page)

    key = app.extensions["door"].host_key
    assert seen_with(key) == names
    assert seen_with("") == seen_with(key[:-1]) == seen_with("é") == []
